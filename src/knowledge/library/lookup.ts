import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { operationsOf } from '../automation/operations.ts';
import { brief, describeModule, describeSymbol, unlessEmpty } from './describe.ts';
import { Search } from './search.ts';
import type { Library, LibrarySymbol } from './types.ts';

const MAX_FULL = 3;
const MAX_BRIEFS = 15;

/** A module's listing, else the symbols of that name, else those with these words, else the nearest. */
export const lookUpLibrary = (library: Library, given: string, offset: number = 0): JsonObject => {
  const query = given
    .trim()
    .replace(/^from\s+([\w.]+)\s+import\s+/, '$1.')
    .replace(/^import\s+|(?<=\w)\(.*\)$/gs, '');
  const exactModule = library.modules.get(query);
  if (exactModule) return describeModule(exactModule, library, offset);

  const search = Search.of(library);
  const marked = operationsOf(library).byId.get(query.toLowerCase())?.symbol;
  const named = marked ? [marked] : search.named(query);
  const modules = modulesNamed(library, query);
  const page = (symbols: LibrarySymbol[]): JsonObject => ({
    matches: symbols.slice(offset, offset + MAX_BRIEFS).map(brief),
    ...(symbols.length > offset + MAX_BRIEFS && { total: symbols.length, next_offset: offset + MAX_BRIEFS }),
    note: 'Look up a name for its docstring and import line.',
  });
  if (named.length > 0) {
    const matches =
      named.length > MAX_FULL ? page(named) : { matches: named.map((each) => describeSymbol(each, library)) };
    return { found: true, ...matches, modules: unlessEmpty(modules) };
  }
  const [first = '', ...others] = modules;
  const module = library.modules.get(first);
  if (module) return { ...describeModule(module, library, offset), other_modules: unlessEmpty(others) };

  // A dotted or underscored name that does not exist must not read as if it did.
  const worded = /^[^._]*$|\s/.test(query) ? search.byWords(query).all : [];
  if (worded.length > 0) return { found: true, query, ...page(worded) };
  return {
    found: false,
    query,
    matches: [],
    near_matches: similarSymbols(library, query, MAX_BRIEFS).map(brief),
    near_modules: query.includes('.') ? unlessEmpty(nearestNames(query, library.modules.keys(), 2)) : undefined,
    note: 'pyrevit and rpw have no such name. For the Revit API itself, use lookup_revit_api.',
  };
};

/** What may have been meant by a name that does not exist: misspellings and symbols with its words, by turns. */
export const similarSymbols = (library: Library, query: string, limit: number): LibrarySymbol[] => {
  const search = Search.of(library);
  const name = query.slice(query.lastIndexOf('.') + 1);
  const { all, some } = search.byWords(name);
  const spelled = /\s/.test(name) ? [] : search.spelledLike(name, 4);
  const worded = (all.length > 0 ? all : some).slice(0, limit);
  const turns = Array.from({ length: limit }, (_, index) => [spelled[index], worded[index]]).flat();
  return [...new Set(turns)].filter((symbol) => symbol !== undefined).slice(0, limit);
};

const modulesNamed = (library: Library, query: string): string[] => {
  // pyrevit.revit imports the modules of its db package, so scripts write revit.query.
  const wanted = [query, query.replace(/\brevit\./i, 'revit.db.')].map((spelling) => `.${spelling.toLowerCase()}`);
  return [...library.modules.keys()]
    .filter((name) => wanted.some((ending) => `.${name}`.toLowerCase().endsWith(ending)))
    .sort((a, b) => a.length - b.length);
};

import { distance } from 'fastest-levenshtein';
import MiniSearch, { type AsPlainObject, type Options } from 'minisearch';
import { sha256 } from '../../platform/digest.ts';
import { readCache, writeCache } from './cache.ts';
import { shortName } from './describe.ts';
import type { Library, LibrarySymbol } from './types.ts';

/** Finds symbols in one library. Each table is made when first needed, so a first look-up by name stays cheap. */
export class Search {
  static #made = new WeakMap<Library, Search>();

  static of(library: Library): Search {
    const search = Search.#made.get(library) ?? new Search(library.symbols);
    Search.#made.set(library, search);
    return search;
  }

  readonly #symbols: LibrarySymbol[];
  readonly #byName = new Map<string, LibrarySymbol[]>();
  #spellings?: [key: string, stem: string][];
  #words?: MiniSearch;

  private constructor(symbols: LibrarySymbol[]) {
    this.#symbols = symbols;
    for (const symbol of symbols) {
      const key = shortName(symbol).toLowerCase();
      if (!this.#byName.get(key)?.push(symbol)) this.#byName.set(key, [symbol]);
    }
  }

  /** Parts of a dotted name may be left out, as scripts do: `revit.query.get_name`, `rpw.db.Collector`. */
  named(query: string): LibrarySymbol[] {
    const parts = query.toLowerCase().split('.');
    const found = (this.#byName.get(parts.at(-1) ?? '') ?? []).filter(({ fullName }) => {
      const path = fullName.toLowerCase().split('.');
      let next = 0;
      return parts.every((part) => {
        next = path.indexOf(part, next) + 1;
        return next > 0;
      });
    });
    const exact = found.filter(({ fullName }) => fullName === query);
    const isSuffix = (symbol: LibrarySymbol): number => Number(symbol.fullName.endsWith(`.${query}`));
    return exact.length > 0 ? exact : found.sort((a, b) => isSuffix(b) - isSuffix(a) || byUsefulness(a, b));
  }

  /** The symbols that have every word, and those that have some, best first. */
  byWords(query: string): { all: LibrarySymbol[]; some: LibrarySymbol[] } {
    this.#words ??= indexOf(this.#symbols);
    const words = wordsOf(query).slice(0, MAX_WORDS);
    // Between equals, the name that reads like the query wins: `get_elements_by_categories`, not `get_element_categories`.
    const phrase = query.toLowerCase().replace(/\W+/g, '_').slice(0, -2);
    const hits = this.#words.search(words.join(' ')).flatMap(({ id, score, queryTerms }) => {
      const symbol = this.#symbols[id];
      if (!symbol) return [];
      const weight = (FOR_SCRIPTS.test(symbol.module) ? 1.5 : 1) * (symbol.name.includes(phrase) ? 1.2 : 1);
      return { symbol, score: score * weight, hasAll: queryTerms.length === words.length };
    });
    hits.sort((a, b) => b.score - a.score || a.symbol.fullName.length - b.symbol.fullName.length);
    return {
      all: hits.filter(({ hasAll }) => hasAll).map(({ symbol }) => symbol),
      some: hits.map(({ symbol }) => symbol),
    };
  }

  /** Symbols whose own name is spelled nearly like `name`. */
  spelledLike(name: string, limit: number): LibrarySymbol[] {
    this.#spellings ??= [...this.#byName.keys()].map((key) => [key, stemOf(key)]);
    const wanted = stemOf(name.toLowerCase());
    const slack = Math.ceil(wanted.length / 3);
    return this.#spellings
      .filter(([, stem]) => Math.abs(stem.length - wanted.length) <= slack)
      .map(([key, stem]) => ({ key, edits: distance(wanted, stem) }))
      .filter(({ edits }) => edits <= slack)
      .sort((a, b) => a.edits - b.edits)
      .slice(0, limit)
      .flatMap(({ key }) => this.#byName.get(key)?.toSorted(byUsefulness).slice(0, 2) ?? []);
  }
}

const MAX_WORDS = 16;
// What follows in a docstring is mostly arguments and examples.
const MAX_INDEXED_DOC = 400;
const WORDS_CACHE = 'words';

/** Reading it back takes a third of the time of making it, so the latest is kept, under a digest of its texts. */
const indexOf = (symbols: LibrarySymbol[]): MiniSearch => {
  const options: Options = {
    fields: ['name', 'path', 'marker', 'doc'],
    tokenize: wordsOf,
    searchOptions: {
      prefix: true,
      boost: { name: 6, path: 2, marker: 2 },
      tokenize: (words): string[] => words.split(' '),
    },
  };
  const texts = symbols.map((symbol, id) => ({
    id,
    name: shortName(symbol),
    path: symbol.fullName.slice(0, -shortName(symbol).length),
    marker: symbol.marker && 'id' in symbol.marker ? `${symbol.marker.id} ${symbol.marker.plain_english}` : '',
    doc: symbol.doc.slice(0, MAX_INDEXED_DOC),
  }));
  const digest = sha256(JSON.stringify(texts));
  const kept = readCache<AsPlainObject>(WORDS_CACHE).get(digest);
  if (kept) return MiniSearch.loadJS(kept, options);
  const index = new MiniSearch(options);
  index.addAll(texts);
  writeCache(WORDS_CACHE, new Map([[digest, index]]));
  return index;
};

// The rest of the library is pyRevit's own machinery: its loader, ribbon and web server.
const FOR_SCRIPTS = /^(pyrevit(\.(revit|compat|forms|script|output)\b.*)?|rpw\.(db|ui\.selection|utils\.coerce).*)$/;

const STOP_WORDS = new Set('all an and as at by do for from get how in into is it of on or py the to with'.split(' '));

const byUsefulness = (a: LibrarySymbol, b: LibrarySymbol): number =>
  Number(FOR_SCRIPTS.test(b.module)) - Number(FOR_SCRIPTS.test(a.module)) || a.fullName.length - b.fullName.length;

// Half the library starts with `get_`, which would make any two of its names look alike.
const stemOf = (name: string): string => name.replace(/^get_?(all_?)?|_/g, '');

/** Plurals lose their ending, so that `categories` finds `category`. */
const wordsOf = (text: string): string[] => {
  const words = text
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  const kept = words.filter((word) => word.length > 1 && !STOP_WORDS.has(word));
  return [...new Set(kept.map((word) => word.replace(/(?<=\w{3})(ies|y|(?<!s)s)$/, '')))];
};

import { distance } from 'fastest-levenshtein';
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
  readonly #scores = new Map<string, Map<LibrarySymbol, number>>();
  #spellings?: [key: string, stem: string][];
  #texts?: { symbol: LibrarySymbol; name: string; marker: string; doc: string }[];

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
  byWords(query: string): { all: LibrarySymbol[]; some: () => LibrarySymbol[] } {
    const tables = wordsOf(query).map((word) => this.#scoresOf(word));
    // Between equals, the name that reads like the query wins: `get_elements_by_categories`, not `get_element_categories`.
    const phrase = query.toLowerCase().replace(/\W+/g, '_').slice(0, -2);
    const scoreOf = (symbol: LibrarySymbol): number =>
      tables.reduce((sum, table) => sum + (table.get(symbol) ?? 0), symbol.name.includes(phrase) ? 2 : 0);
    const rank = (symbols: LibrarySymbol[]): LibrarySymbol[] =>
      symbols
        .map((symbol) => ({ symbol, score: scoreOf(symbol) }))
        .sort((a, b) => b.score - a.score || a.symbol.fullName.length - b.symbol.fullName.length)
        .map(({ symbol }) => symbol);
    return {
      all: rank([...(tables[0]?.keys() ?? [])].filter((symbol) => tables.every((table) => table.has(symbol)))),
      some: (): LibrarySymbol[] => rank([...new Set(tables.flatMap((table) => [...table.keys()]))]),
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

  #scoresOf(word: string): Map<LibrarySymbol, number> {
    const known = this.#scores.get(word);
    if (known) return known;
    this.#texts ??= this.#symbols.map((symbol) => ({
      symbol,
      name: symbol.fullName.toLowerCase(),
      marker:
        symbol.marker && 'id' in symbol.marker
          ? `${symbol.marker.id} ${symbol.marker.plain_english}`.toLowerCase()
          : '',
      doc: symbol.doc.toLowerCase(),
    }));
    const scores = new Map<LibrarySymbol, number>();
    for (const { symbol, name, marker, doc } of this.#texts) {
      const inDoc = doc.indexOf(word);
      let score = (marker.includes(word) ? 4 : 0) + (inDoc < 0 ? 0 : inDoc < 80 ? 3 : 1);
      if (name.includes(word)) {
        const own = wordsOf(shortName(symbol));
        // A word counts for more the more of the name it is.
        score += own.includes(word) ? 10 + 4 / own.length : wordsOf(symbol.fullName).includes(word) ? 7 : 3;
      }
      if (score > 0) scores.set(symbol, FOR_SCRIPTS.test(symbol.module) ? score * 1.5 : score);
    }
    if (this.#scores.size > 500) this.#scores.clear();
    this.#scores.set(word, scores);
    return scores;
  }
}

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
  return [...new Set(kept.map((word) => word.replace(/(?<=\w{3})(ies|y|(?<!s)s)$/, '')))].slice(0, 16);
};

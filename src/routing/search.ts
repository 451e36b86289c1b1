import { isJsonObject, type JsonObject, stringifyJson } from '../platform/json.ts';
import type { Catalog, Item, Kind } from './catalog.ts';
import type { HostView } from './link.ts';

/** Each word in order, and for each the items that hold it: twice the position, plus one if it is in the name. */
type Index = { words: string[]; postings: number[][]; byName: Map<string, number> };

const MAX_TERMS = 16;
const MAX_INDEXED_CHARACTERS = 4000;
const WEIGHT = { matched: 16, inName: 8, wholeWord: 3, wholeName: 1000 };
const STOP_WORDS = new Set('a an and all by for from in is of on or the to with'.split(' '));
// Scripts that are written without spaces are taken a character at a time.
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])\p{L})+/gu;

const indexes = new WeakMap<Catalog, Index>();

/** The best `limit` items for a few words, matched by their starts. With no words, every item in the hosts' order. */
export const searchCatalogs = (
  views: HostView[],
  query: string,
  limit: number,
  kind?: Kind,
): { items: Item[]; total: number } => {
  const terms = termsOf(query);
  const best: { item: Item; score: number }[] = [];
  let total = 0;
  let floor = 0;
  for (const { catalog } of views) {
    if (!catalog) continue;
    const scores = query.trim() ? score(catalog, terms, query) : new Uint16Array(catalog.items.length).fill(1);
    for (let at = 0; at < scores.length; at++) {
      const score = scores[at];
      const item = score && catalog.items[at];
      if (!item || (kind && item.kind !== kind)) continue;
      total++;
      if (score <= floor) continue;
      best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, { item, score });
      if (best.length > limit) best.pop();
      floor = best[limit - 1]?.score ?? 0;
    }
  }
  return { items: best.map(({ item }) => item), total };
};

/** Each argument's type by its name. Optional ones end in `?`. */
export const signatureOf = ({ schema }: Item): Record<string, string> => {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.fromEntries(
    Object.entries(propertiesOf(schema)).map(([name, property]) => [
      required.includes(name) ? name : `${name}?`,
      typeOf(property).slice(0, 100),
    ]),
  );
};

export const propertiesOf = (schema: JsonObject): JsonObject =>
  isJsonObject(schema.properties) ? schema.properties : {};

const typeOf = (schema: unknown, depth: number = 0): string => {
  if (!isJsonObject(schema) || depth > 3) return 'any';
  const { type, items, anyOf = schema.oneOf } = schema;
  if (Array.isArray(schema.enum)) return choicesOf(schema.enum);
  if (Array.isArray(anyOf)) return anyOf.map((option) => typeOf(option, depth + 1)).join('|');
  if (type === 'array') return `${typeOf(items, depth + 1)}[]`;
  if (Array.isArray(type)) return choicesOf(type);
  return typeof type === 'string' ? type : schema.$ref ? 'object' : 'any';
};

const choicesOf = (values: unknown[]): string =>
  values.map((value) => (typeof value === 'string' ? value : stringifyJson(value))).join('|');

const score = (catalog: Catalog, terms: string[], query: string): Uint16Array => {
  const { words, postings, byName } = indexOf(catalog);
  const scores = new Uint16Array(catalog.items.length);
  const ofTerm = new Uint8Array(scores.length);
  for (const term of terms) {
    ofTerm.fill(0);
    for (let word = firstFrom(words, term); words[word]?.startsWith(term); word++) {
      const base = WEIGHT.matched + (words[word] === term ? WEIGHT.wholeWord : 0);
      for (const posting of postings[word] ?? []) {
        const at = posting >> 1;
        const gain = base + (posting & 1) * WEIGHT.inName - (ofTerm[at] ?? 0);
        if (gain <= 0) continue;
        ofTerm[at] = (ofTerm[at] ?? 0) + gain;
        scores[at] = (scores[at] ?? 0) + gain;
      }
    }
  }
  const named = byName.get(query.trim().toLowerCase());
  if (named !== undefined) scores[named] = WEIGHT.wholeName;
  return scores;
};

const indexOf = (catalog: Catalog): Index => {
  const built = indexes.get(catalog);
  if (built) return built;
  const holders = new Map<string, number[]>();
  const add = (text: string, posting: number): void => {
    for (const word of wordsOf(text)) {
      const list = holders.get(word);
      if (!list) holders.set(word, [posting]);
      else if ((list.at(-1) ?? 0) >> 1 !== posting >> 1) list.push(posting);
    }
  };
  for (const [at, { name, title = '', description, schema }] of catalog.items.entries()) {
    add(`${name} ${title}`, at * 2 + 1);
    add(`${Object.keys(propertiesOf(schema)).join(' ')} ${description}`, at * 2);
  }
  const words = [...holders.keys()].sort();
  const byName = new Map(catalog.items.map(({ name }, at) => [name.toLowerCase(), at]));
  const index = { words, postings: words.map((word) => holders.get(word) ?? []), byName };
  indexes.set(catalog, index);
  return index;
};

const termsOf = (query: string): string[] => {
  const words = [...new Set(wordsOf(query))];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return (telling.length > 0 ? telling : words).slice(0, MAX_TERMS);
};

/** Without case, accents or a plural's s, and with camelCase taken apart. */
const wordsOf = (text: string): string[] => {
  const spaced = text.slice(0, MAX_INDEXED_CHARACTERS).replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = /^[\s -~]*$/.test(spaced)
    ? spaced.toLowerCase().match(/[a-z]+|\d+/g)
    : spaced.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().match(WORD);
  return words?.map((word) => (word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word)) ?? [];
};

const firstFrom = (words: string[], term: string): number => {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((words[middle] ?? '') < term) low = middle + 1;
    else high = middle;
  }
  return low;
};

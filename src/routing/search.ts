import MiniSearch from 'minisearch';
import { isJsonObject, type JsonObject, stringifyJson } from '../platform/json.ts';
import type { Catalog, Item, Kind } from './catalog.ts';
import type { HostView } from './link.ts';

type Index = { words: MiniSearch; byName: Map<string, Item> };

type Hit = { item: Item; matched: number; score: number };

const MAX_TERMS = 16;
const MAX_INDEXED_CHARACTERS = 4000;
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
  const catalogs = views.flatMap(({ catalog }) => catalog ?? []);
  const found = query.trim() ? rank(catalogs, query) : catalogs.flatMap(({ items }) => items);
  const items = kind ? found.filter((item) => item.kind === kind) : found;
  return { items: items.slice(0, limit), total: items.length };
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

/** An item of exactly that name counts as matching more words than a query can have. */
const rank = (catalogs: Catalog[], query: string): Item[] => {
  const terms = termsOf(query).join(' ');
  const hits: Hit[] = [];
  for (const catalog of catalogs) {
    const { words, byName } = indexOf(catalog);
    const named = byName.get(query.trim().toLowerCase());
    if (named) hits.push({ item: named, matched: MAX_TERMS + 1, score: 0 });
    for (const { id, queryTerms, score } of words.search(terms)) {
      const item = catalog.items[id];
      if (item && item !== named) hits.push({ item, matched: queryTerms.length, score });
    }
  }
  return hits.sort((a, b) => b.matched - a.matched || b.score - a.score).map(({ item }) => item);
};

const indexOf = (catalog: Catalog): Index => {
  const built = indexes.get(catalog);
  if (built) return built;
  const words = new MiniSearch({
    fields: ['name', 'text'],
    tokenize: wordsOf,
    searchOptions: { prefix: true, boost: { name: 3 }, tokenize: (terms): string[] => terms.split(' ') },
  });
  words.addAll(
    catalog.items.map(({ name, title = '', description, schema }, id) => ({
      id,
      name: `${name} ${title}`,
      text: `${Object.keys(propertiesOf(schema)).join(' ')} ${description}`,
    })),
  );
  const index = { words, byName: new Map(catalog.items.map((item) => [item.name.toLowerCase(), item])) };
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

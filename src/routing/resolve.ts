// From an id to the item that it names, and from arguments to the request. Nothing here runs anything on a host.
import { Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject, stringifyJson } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import { type Catalog, type Item, parseId, slugOf } from './catalog.ts';
import { findLinks, viewHosts } from './hosts.ts';
import type { Link } from './link.ts';
import { propertiesOf } from './search.ts';

const MAX_ARGUMENT_CHARACTERS = 16_000_000;
const OPEN_SCHEMA = ['patternProperties', 'anyOf', 'oneOf', 'allOf', '$ref', 'if'];

export const resolveItem = async (given: string): Promise<Item> => {
  const id = given.trim();
  const link = linkOf(id);
  await viewHosts([link]);
  if (link.failure && !link.catalog) throw link.failure;
  return findIn(link.catalog, id) ?? itemIn(await link.current({ trustsPush: false }), id);
};

/** The link to the very process that the id came from. */
export const linkOf = (id: string): Link => {
  const { pid, identity } = parseId(id) ?? {};
  if (!identity) throw invalid(`"${id.slice(0, 80)}" is not an id. Take one from search_host_tools or hosts search.`);
  const link = findLinks().find(({ host }) => host.pid === pid && host.identity.startsWith(identity));
  if (!link) throw stale('host_disconnected', `The host that it came from (pid ${pid}) has exited or restarted`);
  return link;
};

export const itemIn = (catalog: Catalog, id: string): Item => {
  const item = findIn(catalog, id);
  if (item) return item;
  throw namesakes(catalog, id).length > 0
    ? stale('changed', 'Its definition has changed')
    : stale('removed', 'The host no longer offers it');
};

const stale = (reason: string, cause: string): Failure =>
  new Failure('stale', `This id is stale. ${cause}, so nothing ran. Search again.`, { outcome: 'not_sent', reason });

/** Hosts drop names that they do not know, so a mistyped filter would select everything. Types are theirs to check. */
export const checkArguments = ({ name, schema }: Item, given: JsonObject): void => {
  const known = Object.keys(propertiesOf(schema));
  const { additionalProperties = known.length === 0, required } = schema;
  const isOpen = additionalProperties !== false || OPEN_SCHEMA.some((keyword) => keyword in schema);
  const unknown = isOpen ? [] : Object.keys(given).filter((key) => !known.includes(key));
  const missing = Array.isArray(required) ? required.filter((key) => !Object.hasOwn(given, key)) : [];
  const describeUnknown = (key: string): string => {
    const [nearest] = nearestNames(key, known);
    const advice = nearest ? `did you mean "${nearest}"?` : `the names are: ${known.join(', ') || 'none'}`;
    return `unknown name "${key.slice(0, 80)}" (${advice})`;
  };
  const problems = [...unknown.slice(0, 5).map(describeUnknown), ...missing.map((key) => `${key} is required`)];
  if (stringifyJson(given).length > MAX_ARGUMENT_CHARACTERS) problems.push('they are over 16 million characters');
  if (problems.length > 0) throw invalid(`Nothing was sent. Bad arguments for ${name}: ${problems.join('; ')}`);
};

export const requestOf = async (item: Item, given: JsonObject): Promise<{ method: string; params: JsonObject }> => {
  if (item.kind === 'tool') return { method: 'tools/call', params: { name: item.name, arguments: given } };
  if (item.kind === 'resource') return { method: 'resources/read', params: { uri: item.name } };
  const { expandTemplate } = await import('./connection.ts');
  const textOf = (value: unknown): string => {
    if (isJsonObject(value) || value === null) throw invalid(`The arguments of ${item.name} must be texts or numbers.`);
    return String(value);
  };
  const values = Object.entries(given).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.map(textOf) : textOf(value),
  ]);
  return { method: 'resources/read', params: { uri: expandTemplate(item.name, Object.fromEntries(values)) } };
};

const findIn = (catalog: Catalog | undefined, id: string): Item | undefined =>
  catalog && namesakes(catalog, id).find((item) => item.id === id);

const bySlug = new WeakMap<Catalog, Map<string, Item[]>>();

const namesakes = (catalog: Catalog, id: string): Item[] => {
  const groups = bySlug.get(catalog) ?? new Map<string, Item[]>();
  if (!bySlug.has(catalog)) {
    for (const item of catalog.items) {
      const slug = slugOf(item.name);
      if (!groups.get(slug)?.push(item)) groups.set(slug, [item]);
    }
    bySlug.set(catalog, groups);
  }
  return groups.get(parseId(id)?.slug ?? '') ?? [];
};

const invalid = (message: string): Failure => new Failure('invalid_params', message, { outcome: 'not_sent' });

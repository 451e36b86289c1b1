// What one host offers, read item by item so that a bad one costs only itself.

import * as z from 'zod';
import type { DevtoolsPipe } from '../pipe/devtools.ts';
import { sha256 } from '../platform/digest.ts';
import { isJsonObject, type JsonObject, sortKeys, stringifyJson } from '../platform/json.ts';
import { count } from '../platform/text.ts';

export type RoutedHost = DevtoolsPipe & {
  tag: string;
  /** Differs for each process that serves this pipe name, though pids are used again. */
  identity: string;
};

export const KINDS = ['tool', 'resource', 'template'] as const;

export type Kind = (typeof KINDS)[number];

/** The three lists as the host sent them. */
export type Lists = Record<Kind, unknown[]>;

/** `notes` say what was left out or mended. */
export type Catalog = { items: Item[]; notes: string[] };

const MAX_NOTES = 5;
const MAX_SCHEMA_CHARACTERS = 100_000;
const NAMED_BY = { tool: 'name', resource: 'uri', template: 'uriTemplate' };
const ID = /^([\w-]{1,48})\.(\d{1,10})\.([0-9a-f]{6})[0-9a-f]{12}$/;

const usableSchema = z.object({
  type: z.literal('object').optional(),
  properties: z.custom(isJsonObject).optional(),
  required: z.array(z.string()).optional(),
});

export class Item {
  readonly host: RoutedHost;
  readonly kind: Kind;
  /** A tool's name, or a URI. */
  readonly name: string;
  readonly title: string | undefined;
  readonly description: string;
  /** The author's claim, for a tool. */
  readonly readOnly: boolean;
  /** JSON Schema of the arguments. */
  readonly schema: JsonObject;
  readonly #sent: JsonObject;
  #definition: string | undefined;

  constructor(host: RoutedHost, kind: Kind, name: string, sent: JsonObject, schema: JsonObject) {
    const annotations = isJsonObject(sent.annotations) ? sent.annotations : {};
    this.host = host;
    this.kind = kind;
    this.name = name;
    this.title = [sent.title, annotations.title, kind !== 'tool' && sent.name].find((text) => typeof text === 'string');
    this.description = typeof sent.description === 'string' ? sent.description : '';
    this.readOnly = kind !== 'tool' || annotations.readOnlyHint === true;
    this.schema = schema;
    this.#sent = sent;
  }

  /** A hash of all that the host says about it, annotations included. */
  get definition(): string {
    this.#definition ??= sha256(stringifyJson([this.kind, sortKeys(this.#sent)]));
    return this.#definition;
  }

  /** The same in every process of ours, until the definition or the host's process changes. Fit for a shell. */
  get id(): string {
    return `${slugOf(this.name)}.${this.host.pid}.${this.host.identity.slice(0, 6)}${this.definition.slice(0, 12)}`;
  }
}

export const readCatalog = (host: RoutedHost, lists: Lists): Catalog => {
  const notes: string[] = [];
  const readList = (kind: Kind): Item[] => {
    const items = new Map<string, Item>();
    for (const sent of lists[kind]) {
      const name = isJsonObject(sent) && sent[NAMED_BY[kind]];
      if (!isJsonObject(sent) || typeof name !== 'string' || !name.trim() || name.length > 2000)
        notes.push(`A ${kind} without a usable name was left out.`);
      else if (items.has(name)) notes.push(`A second ${kind} "${name}" was left out.`);
      else {
        const schema = kind === 'tool' ? readSchema(sent.inputSchema) : schemaOfUri(kind, name);
        if (!schema) notes.push(`"${name}" has an unusable input schema, so its arguments go unchecked.`);
        items.set(name, new Item(host, kind, name, sent, schema ?? { type: 'object' }));
      }
    }
    return [...items.values()];
  };
  const items = KINDS.flatMap(readList);
  const more = notes.splice(MAX_NOTES).length;
  return { items, notes: more > 0 ? [...notes, `And ${count(more, 'more problem')}.`] : notes };
};

export const parseId = (id: string): { slug: string; pid: number; identity: string } | undefined => {
  const [, slug, pid, identity] = id.match(ID) ?? [];
  return slug && identity ? { slug, pid: Number(pid), identity } : undefined;
};

export const slugOf = (name: string): string => name.replace(/\W+/g, '_').replace(/^_|_$/g, '').slice(0, 48) || 'item';

export const labelOf = ({ practice, app, version, pid }: DevtoolsPipe): string =>
  `${practice ? 'the practice host, not Revit' : `${app} ${version}`} (pid ${pid})`;

const readSchema = (schema: unknown): JsonObject | undefined =>
  isJsonObject(schema) && usableSchema.safeParse(schema).success && stringifyJson(schema).length < MAX_SCHEMA_CHARACTERS
    ? schema
    : undefined;

/** A template's variables are its arguments. Those of a query may be left out. */
const schemaOfUri = (kind: Kind, uri: string): JsonObject => {
  const expressions = kind === 'template' ? [...uri.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)] : [];
  const namesIn = ([, , list = '']: RegExpMatchArray): string[] =>
    list.split(',').map((name) => name.replace(/\*$/, '').trim());
  return {
    type: 'object',
    properties: Object.fromEntries(expressions.flatMap(namesIn).map((name) => [name, { type: 'string' }])),
    required: expressions.filter(([, operator = '']) => !/[?&]/.test(operator)).flatMap(namesIn),
    additionalProperties: false,
  };
};

// Undoes what clients and models do to arguments on the way. It accepts nothing: the tool's own check comes after.
import { Failure } from './errors.ts';
import { isJsonObject, type JsonObject, parseJson } from './json.ts';
import { MAX_NESTING } from './nesting.ts';

/** `root` is where a `$ref` starts. */
type Walk = { root: unknown; dropsEveryEmpty: boolean; depth: number };

// Leaving one of these out may turn a preview into a change.
const PREVIEW_FLAG = /^(?:is_?)?(?:dry[-_]?run|preview|simulate|what[-_]?if)(?:_?only)?$/i;

/**
 * Text that parses exactly as the type that `schema` (JSON Schema) declares is taken as that, and an optional argument
 * that is empty is left out. A value of a declared type is never changed, so `""` stays for a tool that may give it a
 * meaning, unless `dropsEveryEmpty` says that this one gives none.
 */
export const normaliseArguments = (
  schema: unknown,
  given: JsonObject,
  dropsEveryEmpty: boolean = false,
): JsonObject => {
  const normal = normalise(schema, given, { root: schema, dropsEveryEmpty, depth: 0 });
  return isJsonObject(normal) ? normal : given;
};

const normalise = (schema: unknown, given: unknown, walk: Walk): unknown => {
  if (walk.depth >= MAX_NESTING) return given;
  const choices = choicesIn(schema, walk.root);
  for (const value of readings(given)) {
    const [choice, ...others] = choices.filter((each) => fits(each, value));
    // With two shapes of one type, which was meant is the tool's to find out.
    if (choice) return others.length > 0 ? value : descend(choice, value, { ...walk, depth: walk.depth + 1 });
  }
  const [named, ...namesakes] = choices.flatMap((choice) => namesLike(choice, given));
  return named !== undefined && namesakes.length === 0 ? named : given;
};

/** What a value may stand for, the plainest first. */
function* readings(given: unknown): Generator<unknown> {
  yield given;
  const parsed = typeof given === 'string' ? parseText(given) : undefined;
  if (parsed !== undefined) yield parsed;
  // Some clients parse every argument that looks like a number. Only an exact integer gives its text back.
  if (Number.isSafeInteger(given) || typeof given === 'bigint') yield String(given);
  const isOneItem = typeof given === 'string' ? /^\s*[^\s[{]/.test(given) : typeof given === 'number';
  if (isOneItem && parsed !== null) yield [given];
}

const parseText = (text: string): unknown => {
  try {
    // Python spells these with a capital.
    return parseJson(text.trim().replace(/^(?:true|false)$/i, (word) => word.toLowerCase()));
  } catch {
    return undefined;
  }
};

const descend = (schema: JsonObject, value: unknown, walk: Walk): unknown => {
  if (Array.isArray(value)) return schema.items ? value.map((item) => normalise(schema.items, item, walk)) : value;
  if (!isJsonObject(value) || !isJsonObject(schema.properties)) return value;
  const { properties } = schema;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const members = Object.entries(value).flatMap(([name, given]) => {
    if (!Object.hasOwn(properties, name)) return [[name, given]];
    const member = normalise(properties[name], given, walk);
    if (required.includes(name) || !isLeftOut(choicesIn(properties[name], walk.root), member, walk))
      return [[name, member]];
    if (!PREVIEW_FLAG.test(name)) return [];
    const message = `Nothing was sent. ${name} is empty, which could mean a preview or a real change. Give true or false.`;
    throw new Failure('invalid_params', message);
  });
  return Object.fromEntries(members);
};

const isLeftOut = (choices: JsonObject[], value: unknown, { dropsEveryEmpty }: Walk): boolean => {
  const fitting = choices.filter((choice) => fits(choice, value));
  if (fitting.length === 0)
    return isEmpty(typeof value === 'string' ? (parseText(value) ?? spelledNull(value)) : value);
  // A model that fills every argument fills the members of an object too.
  if (isJsonObject(value)) return fitting.every(hasRequired) && Object.values(value).every(isEmpty);
  return isEmpty(value) && (dropsEveryEmpty || fitting.every(forbidsEmpty));
};

const isEmpty = (value: unknown): boolean =>
  value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

const spelledNull = (text: string): string | null => (/^\s*(?:null|none)?\s*$/i.test(text) ? null : text);

const hasRequired = ({ required }: JsonObject): boolean => Array.isArray(required) && required.length > 0;

const forbidsEmpty = ({ minLength, minItems }: JsonObject): boolean => Number(minLength ?? minItems) > 0;

/** The schemas of which a value may fit any one. A schema that we cannot read allows everything, so nothing changes. */
const choicesIn = (schema: unknown, root: unknown, seen: Set<unknown> = new Set()): JsonObject[] => {
  if (!isJsonObject(schema)) return [{}];
  if (seen.has(schema)) return [];
  seen.add(schema);
  if (typeof schema.$ref === 'string') return choicesIn(pointAt(root, schema.$ref), root, seen);
  const { anyOf, oneOf, allOf } = schema;
  const options = anyOf ?? oneOf ?? (Array.isArray(allOf) && allOf.length === 1 ? allOf : undefined);
  if (!Array.isArray(options) || schema.type) return [schema];
  return options.flatMap((option) => choicesIn(option, root, seen));
};

const pointAt = (root: unknown, reference: string): unknown => {
  const [start, ...steps] = reference.split('/');
  return start === '#' ? steps.reduce((at, step) => (isJsonObject(at) ? at[step] : undefined), root) : undefined;
};

const fits = ({ type, nullable, enum: names }: JsonObject, value: unknown): boolean => {
  if (value === null && nullable === true) return true;
  if (typeof value === 'string' && Array.isArray(names) && !names.includes(value)) return false;
  return type === undefined || [type].flat().some((name) => isOfType(name, value));
};

const isOfType = (type: unknown, value: unknown): boolean => {
  if (type === 'null') return value === null;
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isJsonObject(value);
  if (type === 'integer') return typeof value === 'bigint' || Number.isInteger(value);
  if (type === 'number') return typeof value === 'bigint' || Number.isFinite(value);
  return typeof value === type;
};

/** The members of an enum that differ from the text only in case. */
const namesLike = ({ enum: names }: JsonObject, given: unknown): unknown[] =>
  Array.isArray(names) && typeof given === 'string'
    ? names.filter((name) => typeof name === 'string' && name.toLowerCase() === given.trim().toLowerCase())
    : [];

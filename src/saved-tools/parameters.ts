import * as z from 'zod';
import { errorMessage } from '../platform/errors.ts';
import { isJsonObject, parseJson, stringifyJson } from '../platform/json.ts';
import { safeLine } from '../platform/text.ts';
import { validate } from '../platform/validate.ts';
import { invalid, refuseHidden, refuseOver } from './checks.ts';
import { type Rule, valueProblem } from './values.ts';

export type Parameters = {
  type: 'object';
  properties: Record<string, Rule>;
  required: string[];
  additionalProperties: false;
};

/** One row of a form, or of a help text. */
export type Field = Rule & { name: string; required: boolean };

/** Checks a schema, given as an object or as JSON text, against the subset. Equal schemas come out as equal JSON. */
export const checkParameters = (given: unknown): Parameters => {
  const text = typeof given === 'string' ? given : stringifyJson(given ?? { type: 'object' });
  refuseOver(64, text, 'parameters');
  const schema = parseSchema(text);
  if (isJsonObject(schema) && isJsonObject(schema.properties)) Object.keys(schema.properties).forEach(checkName);
  const { properties, required } = validate(rootSchema, schema, 'parameters');
  for (const [name, rule] of Object.entries(properties)) checkRule(name, rule);
  const unknown = required.find((name) => !Object.hasOwn(properties, name));
  if (unknown !== undefined) throw invalid(`parameters: required names "${safeLine(unknown)}", which is no property.`);
  return { type: 'object', properties, required: [...new Set(required)], additionalProperties: false };
};

export const toolFields = (tool: { parameters: string }): Field[] => {
  const { properties, required } = checkParameters(tool.parameters);
  return Object.entries(properties).map(([name, rule]) => ({ name, ...rule, required: required.includes(name) }));
};

/** Such as "integer, 1 to 10, required". */
export const describeField = ({ type, enum: choices, minimum, maximum, maxLength, required }: Field): string =>
  [
    choices ? `one of ${choices.map((choice) => stringifyJson(choice)).join(' | ')}` : type,
    minimum !== undefined && `at least ${minimum}`,
    maximum !== undefined && `at most ${maximum}`,
    maxLength !== undefined && `up to ${maxLength} characters`,
    required ? 'required' : 'optional',
  ]
    .filter(Boolean)
    .join(', ');

const bound = z.union([z.number(), z.bigint()], 'must be a number').optional();
const common = { description: z.string().optional(), enum: z.array(z.unknown()).min(1).optional() };

const ruleSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('string'), ...common, maxLength: z.int().min(0).optional() }),
    z.strictObject({ type: z.enum(['number', 'integer']), ...common, minimum: bound, maximum: bound }),
    z.strictObject({ type: z.literal('boolean'), ...common }),
  ],
  'needs a type of string, number, integer or boolean; objects, arrays and references are not supported',
);

const rootSchema = z.strictObject({
  type: z.literal('object'),
  properties: z.record(z.string(), ruleSchema).default({}),
  required: z.array(z.string()).default([]),
  additionalProperties: z.literal(false).optional(),
});

const parseSchema = (text: string): unknown => {
  try {
    return parseJson(text);
  } catch (error) {
    throw invalid(`parameters is not valid JSON: ${errorMessage(error)}. Give a JSON Schema object.`);
  }
};

const checkName = (name: string): void => {
  const what = `parameters: the name "${safeLine(name.slice(0, 80))}"`;
  refuseHidden(name, what);
  if (name === '__proto__' || name !== name.trim() || !/^[^\n\t=]{1,64}$/u.test(name)) {
    throw invalid(`${what} cannot be used. Give 1 to 64 characters on one line, without "=" or outer spaces.`);
  }
};

const checkRule = (name: string, rule: Rule): void => {
  const what = `parameters: ${name}`;
  refuseHidden(rule.description ?? '', `${what}.description`);
  if (rule.minimum !== undefined && rule.maximum !== undefined && rule.minimum > rule.maximum) {
    throw invalid(`${what}: minimum is above maximum, so no value would fit.`);
  }
  for (const choice of rule.enum ?? []) {
    if (typeof choice === 'string') refuseHidden(choice, `${what}.enum`);
    const problem = valueProblem({ ...rule, enum: undefined }, choice);
    if (problem) throw invalid(`${what}.enum: each value ${problem}.`);
  }
};

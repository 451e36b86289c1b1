import * as z from 'zod';
import { isJsonObject, type JsonObject, stringifyJson } from '../../platform/json.ts';
import { normaliseArguments } from '../../platform/normalise.ts';
import { checkArguments } from '../../saved-tools/arguments.ts';
import { invalid } from '../../saved-tools/checks.ts';

export type InputRules = z.infer<typeof inputRulesSchema>;

/** python/prompts.py names a prompt that no declared input answers with this prefix. */
const UNDECLARED = 'prompt.';

const PYTHON_TYPES = new Map(
  Object.entries({ str: 'string', float: 'number', int: 'integer', bool: 'boolean', list: 'array', dict: 'object' }),
);

/** YAML 1.1, which most authors know, has yes, no, on and off. Anything else is returned as it is. */
export const asBoolean = (value: unknown): unknown => {
  const word = String(value).trim();
  return /^(true|yes|on)$/i.test(word) || (/^(false|no|off)$/i.test(word) ? false : value);
};

const bound = z.union([z.number(), z.bigint()]).optional();

const ruleSchema = z.strictObject({
  type: z
    .string()
    .toLowerCase()
    .transform((name) => PYTHON_TYPES.get(name) ?? name)
    .pipe(z.enum(['string', 'number', 'integer', 'boolean', 'array', 'object']))
    .default('string'),
  description: z.string().optional(),
  required: z.preprocess(asBoolean, z.boolean()).optional(),
  default: z.unknown().optional(),
  enum: z.array(z.unknown()).min(1).optional(),
  minimum: bound,
  maximum: bound,
  maxLength: z.int().min(0).optional(),
});

/** `level: string` is short for `level: {type: string}`. */
export const inputRulesSchema = z.preprocess(
  (given) => given ?? {},
  z.record(
    z.string(),
    z
      .preprocess((rule) => (typeof rule === 'string' ? { type: rule } : (rule ?? {})), ruleSchema)
      .transform(
        (rule): z.infer<typeof ruleSchema> =>
          rule.type === 'boolean' ? { ...rule, default: asBoolean(rule.default) } : rule,
      ),
  ),
);

export const asOptional = (rules: InputRules): InputRules =>
  Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, { ...rule, required: false }]));

/** The command's inputs with their defaults, checked as a saved tool's arguments are. */
export const checkInputs = (command: string, rules: InputRules, given: JsonObject): JsonObject => {
  const defaults = Object.entries(rules).flatMap(([name, rule]) =>
    rule.default == null ? [] : [[name, rule.default]],
  );
  const values: JsonObject = { ...Object.fromEntries(defaults), ...normaliseArguments({ properties: rules }, given) };
  const passed = Object.entries(values).filter(([name]) => name.startsWith(UNDECLARED));
  const properties: JsonObject = {};
  const required: string[] = [];
  for (const [name, { required: isRequired, default: _, ...rule }] of Object.entries(rules)) {
    const value = values[name];
    if (rule.type !== 'array' && rule.type !== 'object') {
      properties[name] = rule;
      if (isRequired) required.push(name);
    } else if (value !== undefined || isRequired) {
      const items = Array.isArray(value) ? value : undefined;
      if (rule.type === 'array' ? !items : !isJsonObject(value))
        throw invalid(`Arguments of ${command}: "${name}" must be an ${rule.type}.`);
      if (items?.some((item) => rule.enum && !rule.enum.includes(item)))
        throw invalid(`Arguments of ${command}: each item of "${name}" must be one of ${stringifyJson(rule.enum)}.`);
      passed.push([name, value]);
    }
  }
  for (const [name] of passed) delete values[name];
  const parameters = stringifyJson({ type: 'object', properties, required });
  return { ...checkArguments({ name: command, parameters }, values), ...Object.fromEntries(passed) };
};

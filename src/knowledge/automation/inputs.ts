import * as z from 'zod';
import type { JsonObject } from '../../platform/json.ts';
import { normaliseArguments } from '../../platform/normalise.ts';
import { validate } from '../../platform/validate.ts';
import type { DeclaredInput, InputType } from '../library/types.ts';

export const textInput = z.string().max(256).regex(/\S/, 'must not be blank');

export const readInputs = (schema: z.ZodType<JsonObject>, given: JsonObject, id: string): JsonObject =>
  validate(schema, normaliseArguments(z.toJSONSchema(schema, { io: 'input' }), given, true), `The inputs of ${id}`);

/** Unknown names are refused, as they are again inside Revit. */
export const schemaOfInputs = (declared: DeclaredInput[]): z.ZodType<Record<string, unknown>> =>
  z.strictObject(
    Object.fromEntries(
      declared.map(({ name, type, required }) => [name, required ? TYPES[type]() : TYPES[type]().optional()]),
    ),
  );

const oneOf = (what: string, ...options: z.ZodType[]): z.ZodType =>
  z.union(options, { error: ({ input }) => (input === undefined ? 'is required' : `must be ${what}`) });

// JSON rounds numbers past 2^53 on their way here, so an integer that large comes as its digits.
const longInteger = z
  .string()
  .regex(/^-?\d{1,19}$/, { abort: true })
  .transform((digits) => BigInt(digits))
  .pipe(z.int64());

const LONG_RULE = '(above 9007199254740991, a string of its digits)';

const TYPES: Record<InputType, () => z.ZodType> = {
  string: () => textInput,
  number: () => z.number(),
  integer: () => oneOf(`an integer ${LONG_RULE}`, z.int(), longInteger),
  element: () => oneOf(`an element id: an integer ${LONG_RULE}`, z.int(), longInteger),
  boolean: () => z.boolean(),
  scalar: () => oneOf('text, a number or a boolean', textInput, z.number(), z.boolean()),
};

import * as z from 'zod';
import type { DeclaredInput, InputType } from '../library/types.ts';

export const textInput = z.string().max(256).regex(/\S/, 'must not be blank');

/** Unknown names and nulls are refused, as they are again inside Revit. */
export const schemaOfInputs = (declared: DeclaredInput[]): z.ZodType<Record<string, unknown>> =>
  z.strictObject(
    Object.fromEntries(
      declared.map(({ name, type, required }) => [name, required ? TYPES[type]() : TYPES[type]().optional()]),
    ),
  );

const oneOf = (what: string, ...options: z.ZodType[]): z.ZodType =>
  z.union(options, { error: ({ input }) => (input === undefined ? 'is required' : `must be ${what}`) });

// A number past 2^53 may have been rounded on its way here, so only a bigint may be that large an integer.
const TYPES: Record<InputType, () => z.ZodType> = {
  string: () => textInput,
  number: () => oneOf('a number', z.number(), z.int64()),
  integer: () => oneOf('an integer', z.int(), z.int64()),
  element: () => oneOf('an element id, as an integer', z.int(), z.int64()),
  boolean: () => z.boolean(),
  scalar: () => oneOf('text, a number or a boolean', textInput, z.number(), z.int64(), z.boolean()),
};

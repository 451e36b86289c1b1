import { stringifyJson } from '../platform/json.ts';

export type Rule = {
  type: 'string' | 'number' | 'integer' | 'boolean';
  description?: string;
  enum?: unknown[];
  minimum?: number | bigint;
  maximum?: number | bigint;
  maxLength?: number;
};

/** Why the value breaks the rule, as "must be …". It never repeats the value, because errors are journaled. */
export const valueProblem = (rule: Rule, value: unknown): string | undefined => {
  const { type, enum: choices, minimum, maximum, maxLength } = rule;
  const isNumeric = typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value));
  if (type === 'number' || type === 'integer' ? !isNumeric : typeof value !== type) return `must be ${TYPES[type]}`;
  if (type === 'integer' && typeof value === 'number') {
    if (!Number.isInteger(value)) return `must be ${TYPES.integer}`;
    if (!Number.isSafeInteger(value))
      return 'must fit 64 bits; above 9007199254740991 give it as a string of digits, since JSON rounds it';
  }
  if (typeof value === 'bigint') {
    if (type === 'integer' && BigInt.asIntN(64, value) !== value) return 'must fit 64 bits';
    if (!Number.isFinite(Number(value))) return 'must fit a double';
  }
  if (isNumeric && minimum !== undefined && value < minimum) return `must be at least ${minimum}`;
  if (isNumeric && maximum !== undefined && value > maximum) return `must be at most ${maximum}`;
  if (typeof value === 'string' && maxLength !== undefined && [...value].length > maxLength) {
    return `must have at most ${maxLength} characters`;
  }
  if (choices && !choices.includes(value)) return `must be one of ${stringifyJson(choices).slice(0, 400)}`;
  return undefined;
};

const TYPES = { string: 'a string', number: 'a number', integer: 'an integer', boolean: 'true or false' };

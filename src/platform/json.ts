import { LosslessNumber, parse, stringify } from 'lossless-json';
import { cutDepth } from './nesting.ts';

export type JsonObject = Record<string, unknown>;

// Sixteen digits can pass 2^53. Digits inside strings match too, which only costs time.
const LONG_INTEGER = /(?<![\d.])\d{16,}(?![\d.eE"])/;
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN/g;

/** Like `JSON.parse`, but integers beyond 2^53 (Revit's ids are 64-bit) become bigints instead of being rounded. */
export const parseJson = (text: string): unknown =>
  LONG_INTEGER.test(text) ? parse(text, undefined, { parseNumber, onDuplicateKey: keepLast }) : JSON.parse(text);

/** For JSON that is passed on to Python, where `2.0` and `2` choose different Revit overloads. */
export const parseJsonKeepingFloats = (text: string): unknown =>
  parse(text, undefined, (digits) => (/^-?\d+\.0+$/.test(digits) ? new WholeFloat(digits) : parseNumber(digits)));

/** Python writes bare NaN and Infinity. They become strings, as they do in the host's inline results. */
export const parsePythonJson = (text: string): unknown =>
  parseJson(
    /NaN|Infinity/.test(text)
      ? text.replace(STRING_OR_NON_FINITE, (token) => (token.startsWith('"') ? token : `"${token}"`))
      : text,
  );

/** Like `JSON.stringify`, but writes the exact digits of what the parsers here return. */
export const stringifyJson = (value: unknown, indent?: number): string => {
  try {
    return JSON.stringify(value, undefined, indent) ?? 'null';
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    // An answer that is too deep for the stack must still be told. What we send was refused long before that depth.
    return stringify(cutDepth(value), undefined, indent) ?? 'null';
  }
};

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);

/** Equal values give equal JSON, whatever order their members came in. */
export const sortKeys = (value: unknown, depth: number = 0): unknown => {
  if (depth > 100) return value;
  if (Array.isArray(value)) return value.map((member) => sortKeys(member, depth + 1));
  if (!isJsonObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sortKeys(value[key], depth + 1)]));
};

const parseNumber = (digits: string): number | bigint =>
  /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);

const keepLast = ({ newValue }: { newValue: unknown }): unknown => newValue;

class WholeFloat extends LosslessNumber {
  /** Makes `JSON.stringify` give up, as it does on a bigint. */
  toJSON(): never {
    throw new TypeError('A whole float needs stringifyJson');
  }
}

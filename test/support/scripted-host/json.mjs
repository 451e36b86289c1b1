import * as lossless from 'lossless-json';

const parseNumber = (text) => (/^-?\d+$/.test(text) && !Number.isSafeInteger(+text) ? BigInt(text) : +text);

/** Integers past 2^53 become bigints. */
export const parse = (text) => (/\d{16}/.test(text) ? lossless.parse(text, null, parseNumber) : JSON.parse(text));

export const compact = (value) => lossless.stringify(value);

/** As Json.NET writes on Windows: two spaces, CRLF, no final newline. */
export const indented = (value) => lossless.stringify(value, null, 2).replaceAll('\n', '\r\n');

/** A .NET double keeps its point: 60.0. */
export const double = (number) => new lossless.LosslessNumber(Number.isInteger(number) ? `${number}.0` : `${number}`);

export const isObject = (value) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !lossless.isLosslessNumber(value);

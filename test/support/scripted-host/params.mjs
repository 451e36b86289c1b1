import { isObject } from './json.mjs';
import { Refusal, since } from './state.mjs';

const isInteger = (value) => Number.isInteger(value) || typeof value === 'bigint';

const kinds = {
  string: { is: (value) => typeof value === 'string', coerce: String },
  number: { is: Number.isFinite, coerce: Number },
  integer: { is: isInteger, coerce: (value) => Math.round(Number(value)) },
  boolean: {
    is: (value) => typeof value === 'boolean',
    coerce: (value) => ({ true: true, false: false, 1: true, 0: false })[String(value).toLowerCase()],
  },
  object: { is: isObject },
};

export const invalid = (message) => new Refusal('invalid_params', message);

export const optional = (params, name, kind, fallback) =>
  (params[name] ?? null) === null ? fallback : convert(params[name], name, kind);

export const required = (params, name) => {
  const text = optional(params, name, 'string', '');
  if (!text.trim()) throw invalid(`'${name}' is required.`);
  return text;
};

export const oneOf = (params, name, choices, fallback) => {
  const choice = optional(params, name, 'string', fallback)?.toLowerCase();
  if (choice !== undefined && !choices.includes(choice))
    throw invalid(`'${name}' must be one of ${choices.join(', ')}.`);
  return choice;
};

export const list = (params, name, kind, most = Number.POSITIVE_INFINITY) => {
  const items = params[name] ?? [];
  if (!Array.isArray(items)) throw invalid(`'${name}' must be an array.`);
  if (items.length > most) throw invalid(`'${name}' takes at most ${most} items.`);
  return items.map((item) => convert(item, name, kind));
};

export const seconds = (params, name, fallback) => {
  const value = optional(params, name, 'number', fallback);
  if (!(value > 0 && value <= 3600)) throw invalid(`'${name}' must be above 0 and at most 3600.`);
  return value;
};

/** D and K refuse a value of another JSON type. R and S coerce it, and fail as Json.NET does when they cannot. */
const convert = (value, name, kind) => {
  const { is, coerce } = kinds[kind];
  if (is(value)) return value;
  if (since('D') || !coerce) throw invalid(`'${name}' must be of type ${kind}.`);
  const coerced = typeof value === 'object' ? undefined : coerce(value);
  if (!is(coerced)) throw new Refusal('internal_error', `Cannot convert '${name}' to ${kind}.`);
  return coerced;
};

import { isLosslessNumber } from 'lossless-json';
import { type JsonObject, parseJson, parseJsonKeepingFloats, stringifyJson } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import { normaliseArguments } from '../platform/normalise.ts';
import { safeLine } from '../platform/text.ts';
import { invalid, refuseHidden, refuseOver } from './checks.ts';
import { type Field, toolFields } from './parameters.ts';
import { valueProblem } from './values.ts';

type Tool = { name: string; parameters: string };

/** The script's `inputs`, in the schema's order. A `number` always arrives as a float, so `n / 2` means one thing. */
export const checkArguments = (tool: Tool, sent: JsonObject): JsonObject => {
  refuseOver(64, stringifyJson(sent), 'args');
  const given = normaliseArguments(parseJson(tool.parameters), sent);
  const fields = toolFields(tool);
  const names = new Set(fields.map(({ name }) => name));
  const problems = Object.keys(given)
    .filter((name) => !names.has(name))
    .slice(0, 5)
    .map((name) => describeUnknown(name, [...names]));
  const inputs: JsonObject = {};
  for (const field of fields) {
    if (!Object.hasOwn(given, field.name)) {
      if (field.required) problems.push(`"${field.name}" is required`);
      continue;
    }
    const value = plainValue(given[field.name]);
    if (typeof value === 'string') refuseHidden(value, `The argument "${field.name}"`);
    const problem = valueProblem(field, value);
    if (problem) problems.push(`"${field.name}" ${problem}`);
    else inputs[field.name] = field.type === 'number' ? asFloat(Number(value)) : value;
  }
  if (problems.length > 0) throw invalid(`Arguments of ${tool.name}: ${problems.slice(0, 10).join('; ')}.`);
  return inputs;
};

/** Arguments as a person types them, in a form or after `--arg`. What does not convert is left for the check. */
export const argumentsFromText = (tool: Tool, typed: Record<string, string>): JsonObject => {
  const fields = new Map(toolFields(tool).map((field) => [field.name, field]));
  return Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, fromText(fields.get(name), text)]));
};

const plainValue = (given: unknown): unknown =>
  isLosslessNumber(given) ? parseJson(given.value.replace(/\.0+$/, '')) : given;

const fromText = (field: Field | undefined, text: string): unknown => {
  if (!field || field.type === 'string') return text;
  const word = text.trim().toLowerCase();
  if (field.type === 'boolean') return /^(true|yes|false|no)$/.test(word) ? /^[ty]/.test(word) : text;
  if (/^[-+]?\d+$/.test(word)) return parseJson(BigInt(word).toString());
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(word) ? Number(word) : text;
};

const asFloat = (value: number): unknown => (/^-?\d+$/.test(`${value}`) ? parseJsonKeepingFloats(`${value}.0`) : value);

const describeUnknown = (name: string, names: string[]): string => {
  const [nearest] = nearestNames(name, names);
  const advice = nearest ? `did you mean "${nearest}"?` : `its parameters: ${names.slice(0, 30).join(', ') || 'none'}`;
  return `unknown argument "${safeLine(name.slice(0, 80))}" (${advice})`;
};

// What a button is made from: a script, an earlier run or a saved tool.
import { isLosslessNumber } from 'lossless-json';
import { isJsonObject, type JsonObject, parseJson, stringifyJson } from '../../platform/json.ts';
import { findEntry } from '../../requests/lookup.ts';
import { recordedOf } from '../../requests/recorded.ts';
import { getTool } from '../../saved-tools/catalog.ts';
import { invalid, refuseHidden, refuseOver } from '../../saved-tools/checks.ts';
import { type Draft, defineTool } from '../../saved-tools/definition.ts';
import { draftFromRun } from '../../saved-tools/from-run.ts';
import { toolFields } from '../../saved-tools/parameters.ts';
import { asOptional, checkInputs, type InputRules } from '../commands/inputs.ts';

export type ButtonRequest = {
  name: string;
  description?: string;
  script?: string;
  run_id?: string;
  tool?: string;
  mode?: 'query' | 'modify';
  engine?: 'ironpython' | 'cpython';
  /** The values that a click uses. */
  inputs?: JsonObject;
};

export type ButtonDraft = Required<Pick<ButtonRequest, 'name' | 'description' | 'mode' | 'engine'>> & {
  code: string;
  inputs: InputRules;
  origin: string;
};

type Source = Pick<Draft, 'code' | 'mode' | 'engine'> & {
  description?: string;
  origin: string;
  rules?: InputRules;
  values?: JsonObject;
};

/** The source is normalised and checked as a saved tool's is, so that what is approved is what is written. */
export const draftButton = async (request: ButtonRequest): Promise<ButtonDraft> => {
  const name = checkName(request.name);
  const source = await sourceOf(request);
  const given = (request.description ?? source.description)?.replace(/\s+/g, ' ').trim();
  const { code, description, engine } = await defineTool({
    ...{ name: 'button', description: given || name, code: source.code },
    engine: request.engine ?? source.engine,
  });
  const inputs = rulesOf(name, source.rules, { ...source.values, ...request.inputs });
  const unanswered = Object.entries(inputs).find(([, rule]) => rule.required)?.[0];
  if (engine === 'cpython' && unanswered)
    throw invalid(`pyRevit cannot prompt on CPython, so the button needs a value for "${unanswered}" in inputs.`);
  const mode = request.mode ?? (source.mode === 'read' ? 'query' : 'modify');
  return { name, description, mode, engine, code, inputs, origin: source.origin };
};

/** The words of a title, as many as a button's name takes. */
export const suggestName = (title: string): string =>
  `${title
    .normalize('NFC')
    .replace(/\.py$/, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `.match(/^.{1,40}(?= )/u)?.[0] ?? '';

const checkName = (given: string): string => {
  const name = given.normalize('NFC').trim().replace(/ +/g, ' ');
  const isReserved = /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name);
  if (/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,39}$/u.test(name) && !isReserved) return name;
  throw invalid('name must be 1 to 40 letters, digits, spaces, - or _, such as "Count Doors", and fit for a folder.');
};

const sourceOf = async ({ script, run_id, tool }: ButtonRequest): Promise<Source> => {
  if ([script, run_id, tool].filter(Boolean).length !== 1)
    throw invalid('Give exactly one of a script, a run and a saved tool.');
  if (script) return { code: script, origin: 'a script that is shown here' };
  if (tool) {
    const saved = getTool(tool);
    const rules = Object.fromEntries(toolFields(saved).map(({ name, ...rule }) => [name, rule]));
    return { ...saved, rules, origin: `the saved tool ${saved.name}` };
  }
  const entry = await findEntry(run_id ?? '');
  const { request } = recordedOf(entry);
  const draft = await draftFromRun(entry.id, { inferParameters: false });
  return { ...draft, values: isJsonObject(request?.inputs) ? request.inputs : {}, origin: `the run ${entry.id}` };
};

/** Each value becomes its input's default. Without declared rules, it gives the input's type too. */
const rulesOf = (name: string, declared: InputRules | undefined, values: JsonObject): InputRules => {
  refuseOver(64, stringifyJson(values), 'inputs');
  refuseHidden(stringifyJson(values), 'inputs');
  const inferred = Object.entries(values).map(([input, value]) => [input, { type: typeOf(input, value) }]);
  const rules: InputRules = declared ?? Object.fromEntries(inferred);
  const checked = checkInputs(name, asOptional(rules), values);
  return Object.fromEntries(
    Object.entries(rules).map(([input, { required, ...rule }]) => [
      input,
      input in checked ? { ...rule, default: parseJson(stringifyJson(checked[input])) } : { ...rule, required },
    ]),
  );
};

const typeOf = (input: string, value: unknown): InputRules[string]['type'] => {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return 'integer';
  if (isLosslessNumber(value)) return 'number';
  if (Array.isArray(value)) return 'array';
  if (value === null) throw invalid(`The input "${input}" is null, which tells no type. Give it a value.`);
  const type = typeof value;
  return type === 'string' || type === 'number' || type === 'boolean' ? type : 'object';
};

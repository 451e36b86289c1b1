// The `agent` block of a bundle.yaml.
import { parse } from 'yaml';
import * as z from 'zod';
import { readText } from '../../platform/decode.ts';
import { errorMessage, Failure } from '../../platform/errors.ts';
import { isJsonObject, parseJson, stringifyJson } from '../../platform/json.ts';
import { validate } from '../../platform/validate.ts';
import { inputRulesSchema } from './inputs.ts';

export type Bundle = z.infer<typeof agentSchema> & { title?: string; wantsCPython: boolean };

const MAX_CHARACTERS = 1_000_000;
const AGENT_BLOCK = /^["']?agent["']?[ \t]*:.*(?:\n(?:[ \t#].*)?$)*/im;

/** Undefined unless the bundle opts in. A file that seems to, but cannot be understood, throws. */
export const readBundle = (file: string): Bundle | undefined => {
  const text = readText(file).replace(/\r\n?/g, '\n');
  if (!/agent["']?[ \t]*:/i.test(text)) return undefined;
  if (text.length > MAX_CHARACTERS) throw new Failure('bad_bundle', `${file} is over 1 MB. Shorten it.`);
  const { agent, title, tooltip, engine } = lowerKeys(parseLeniently(text, file));
  const block = lowerKeys(agent);
  if (!/^(true|yes|on)$/i.test(String(block.expose))) return undefined;
  const declared = validate(agentSchema, block, `${file}, under agent`, 'bad_bundle');
  return {
    ...declared,
    description: declared.description ?? inEnglish(tooltip),
    title: inEnglish(title)?.replace(/\s+/g, ' '),
    wantsCPython: /^cpython$/i.test(String(lowerKeys(engine).type)),
  };
};

const words = z.coerce
  .string()
  .nullish()
  .transform((text) => text?.trim() || undefined);

const agentSchema = z.object({
  mode: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['query', 'dry_run', 'modify']))
    .default('query'),
  description: words,
  inputs: inputRulesSchema,
  returns: words,
});

/** pyRevit reads the file line by line, so the rest of it may well hold what YAML forbids, such as a colon in a tooltip. */
const parseLeniently = (text: string, file: string): unknown => {
  try {
    return parseYaml(text);
  } catch {
    const block = text.match(AGENT_BLOCK);
    const blankLines = text.slice(0, block?.index).replace(/[^\n]/g, '');
    try {
      return block && parseYaml(blankLines + block[0].replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)));
    } catch (error) {
      throw new Failure('bad_bundle', `${file} is not valid YAML: ${errorMessage(error).split(':\n', 1)}. Mend it.`);
    }
  }
};

/** Through JSON, so that only the integers which need it are bigints. */
const parseYaml = (text: string): unknown =>
  parseJson(stringifyJson(parse(text, { intAsBigInt: true, logLevel: 'error' })));

const lowerKeys = (value: unknown): Record<string, unknown> =>
  Object.fromEntries(Object.entries(isJsonObject(value) ? value : {}).map(([key, item]) => [key.toLowerCase(), item]));

/** Titles and tooltips are text, or text by locale. */
const inEnglish = (value: unknown): string | undefined => {
  const text = isJsonObject(value) ? (value.en_us ?? Object.values(value)[0]) : value;
  return typeof text === 'string' ? text.trim() : undefined;
};

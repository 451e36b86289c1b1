// The `agent` block of a bundle.yaml.
import { parse, type Tags } from 'yaml';
import * as z from 'zod';
import { readText } from '../../platform/decode.ts';
import { errorMessage, Failure } from '../../platform/errors.ts';
import { isJsonObject, parseJson, stringifyJson } from '../../platform/json.ts';
import { validate } from '../../platform/validate.ts';
import { asBoolean, asOptional, checkInputs, type InputRules, inputRulesSchema } from './inputs.ts';

export type Bundle = z.infer<typeof agentSchema> & { title?: string; engine?: string };

const MAX_CHARACTERS = 1_000_000;
const USED_BLOCK = /^["']?(agent|title|tooltip|engine)["']?[ \t]*:.*(?:\n(?:[ \t#].*)?$)*/gim;
const PROSE_WITH_COLON = /^( *(?:title|tooltip|description|returns): +)([^\s"'|>{[#].*?:(?: .*)?)$/gim;

/** Undefined unless the bundle opts in. A file that seems to, but cannot be understood, throws. */
export const readBundle = (file: string): Bundle | undefined => {
  // A block that was pasted from a web page is indented with no-break spaces.
  const text = readText(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  if (!/agent["']?[ \t]*:/i.test(text)) return undefined;
  if (text.length > MAX_CHARACTERS) throw new Failure('bad_bundle', `${file} is over 1 MB. Shorten it.`);
  const { agent, title, tooltip, engine } = lowerKeys(parseLeniently(text, file));
  const block = lowerKeys(agent);
  const expose = asBoolean(block.expose ?? false);
  if (expose === false) return undefined;
  if (expose !== true) throw new Failure('bad_bundle', `${file}: agent.expose must be true or false.`);
  const declared = validate(agentSchema, block, `${file}, under agent`, 'bad_bundle');
  checkDefaults(declared.inputs, file);
  return {
    ...declared,
    description: declared.description ?? inEnglish(tooltip),
    title: inEnglish(title)?.replace(/\s+/g, ' '),
    engine: String(lowerKeys(engine).type)
      .match(/^(cpython|ironpython)$/i)?.[0]
      .toLowerCase(),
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
    .transform((mode) => mode.replace('-', '_'))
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
    const spaced = text
      .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
      .replace(PROSE_WITH_COLON, (_, key: string, prose: string) => key + JSON.stringify(prose.trim()));
    return Object.assign({}, ...[...spaced.matchAll(USED_BLOCK)].map((block) => parseBlock(block, spaced, file)));
  }
};

const parseBlock = ({ 0: block, 1: key, index }: RegExpExecArray, text: string, file: string): unknown => {
  try {
    // After blank lines, so that an error has the file's own line number.
    return parseYaml(text.slice(0, index).replace(/[^\n]/g, '') + block);
  } catch (error) {
    if (key?.toLowerCase() !== 'agent') return undefined;
    throw new Failure('bad_bundle', `${file} is not valid YAML: ${errorMessage(error).split(':\n', 1)}. Mend it.`);
  }
};

/** Now, or each run would blame its caller for the author's mistake. */
const checkDefaults = (rules: InputRules, file: string): void => {
  try {
    checkInputs('its defaults', asOptional(rules), {});
  } catch (error) {
    throw new Failure('bad_bundle', `${file}, under agent.inputs. ${errorMessage(error)}`);
  }
};

/** Through JSON, so that only the integers which need it are bigints. */
const parseYaml = (text: string): unknown =>
  parseJson(stringifyJson(parse(text, { intAsBigInt: true, logLevel: 'error', customTags })));

/** `007` is a mark and not a seven. */
const customTags = (tags: Tags): Tags =>
  tags.map((tag) =>
    typeof tag === 'object' && tag.tag.endsWith(':int') && !tag.format && !tag.collection
      ? { ...tag, test: /^[-+]?(?:0|[1-9]\d*)$/ }
      : tag,
  );

const lowerKeys = (value: unknown): Record<string, unknown> =>
  Object.fromEntries(Object.entries(isJsonObject(value) ? value : {}).map(([key, item]) => [key.toLowerCase(), item]));

/** Titles and tooltips are text, or text by locale. */
const inEnglish = (value: unknown): string | undefined => {
  const text = isJsonObject(value) ? (value.en_us ?? Object.values(value)[0]) : value;
  return typeof text === 'string' ? text.trim() : undefined;
};

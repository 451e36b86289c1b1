import { existsSync, readFileSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../platform/decode.ts';
import { errorMessage, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject, parseJsonKeepingFloats } from '../platform/json.ts';
import { isTooDeep, MAX_NESTING } from '../platform/nesting.ts';
import { decodeScript } from '../platform/python-source.ts';
import { safeText } from '../platform/text.ts';

const MAX_INPUT_BYTES = 32 * 1024 * 1024;

/** "Save it as UTF-8" would ruin these. */
const NOT_TEXT: [RegExp, string][] = [
  [/\.(rvt|rfa|rte|ifc|ifczip)$/i, 'a model, and a text file is wanted here. A script comes before the models.'],
  [
    /\.(xlsx?|xlsm|docx?|rtf|pdf)$/i,
    'a document, and plain text is wanted here. Paste its text into Notepad, and save that.',
  ],
  [/\.dyn$/i, 'a Dynamo graph, which cannot be run from here. Give a Python script.'],
];

/** The text of a file named on the command line, or of stdin for `-`. */
export const readSource = async (file: string): Promise<string> => decodeText(await readBytes(file), nameOf(file));

/** The same for Python, which may declare its code page. */
export const readScript = async (file: string): Promise<string> => decodeScript(await readBytes(file), nameOf(file));

const nameOf = (file: string): string => (file === '-' ? 'Standard input' : file);

const readBytes = async (file: string): Promise<Buffer> => {
  if (file === '-') return buffer(process.stdin);
  const kind = NOT_TEXT.find(([ending]) => ending.test(file))?.[1];
  if (kind) throw new Failure('invalid_params', `${file} is ${kind}`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Failure('file_not_found', `${file} does not exist. ${explainMissing(file)}`);
  if (stats.size > MAX_INPUT_BYTES) throw new Failure('invalid_params', `${file} is over 32 MB. Send less at a time.`);
  return readFileSync(file);
};

const explainMissing = (file: string): string => {
  // Notepad adds an ending, and Explorer hides it.
  if (existsSync(`${file}.txt`)) return `There is a ${file}.txt: name that, or rename it.`;
  const unexpanded = file.match(/^~(?=[\\/])|%\w+%|\$env:\w+/i)?.[0];
  return unexpanded ? `This shell did not expand ${unexpanded}: write the path out.` : 'Check the path.';
};

/** A JSON object given inline, or as `@file` (`@-` for stdin). `flag` names the option in errors. */
export const readJsonOption = async (flag: string, given: string | undefined): Promise<JsonObject> => {
  if (given === undefined) return {};
  const isFile = given.startsWith('@');
  const text = isFile ? await readSource(given.slice(1)) : given;
  const refuse = (problem: string): Failure => new Failure('invalid_params', `${flag} ${problem}`);
  // "C:\new" is valid JSON, for a path with a line break in it.
  if (/"[a-z]:\\[^\\/"]/i.test(text)) throw refuse(`has a path with single backslashes. ${DOUBLE_THEM}`);
  let value: unknown;
  try {
    value = parseJsonKeepingFloats(text);
    if (isTooDeep(value)) throw new RangeError();
  } catch (error) {
    if (error instanceof RangeError) throw refuse(`is nested too deeply (over ${MAX_NESTING} levels). Flatten it.`);
    const advice = adviceOnJson(flag, text, isFile) ?? `Mend ${isFile ? nameOf(given.slice(1)) : 'it'}.`;
    const lineAt = (_: string, at: string): string => `line ${text.slice(0, Number(at)).split('\n').length}`;
    const cause = isFile ? errorMessage(error).replace(/position (\d+)/, lineAt) : errorMessage(error);
    throw refuse(`is not valid JSON: ${cause}. ${advice}`);
  }
  if (!isJsonObject(value)) throw refuse('must be a JSON object, such as {"id": 1}.');
  return value;
};

const DOUBLE_THEM = 'In JSON each backslash is written twice, as in "D:\\\\Jobs".';

const adviceOnJson = (flag: string, text: string, isFile: boolean): string | undefined => {
  if (/[\u201C-\u201E]/.test(text)) return 'It has curly quotes, as Word types them: use straight ones.';
  if (/\\[^"\\/bfnrtu]/.test(text.replaceAll('\\\\', '')) && text.includes('"')) return DOUBLE_THEM;
  if (isFile || text.includes('"')) return undefined;
  if (/\.json$/i.test(text)) return `To read that file, put @ first: ${flag}=@${text}`;
  return `PowerShell and cmd strip quotes from inline JSON: save it in a file and pass ${flag}=@file.json.`;
};

export const atTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks the person at the terminal. Anything but a typed yes is a no, and so is having no terminal. */
export const confirm = async (question: string): Promise<boolean> => {
  if (!atTerminal()) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  try {
    const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
    return /^y(es)?$/i.test((await Promise.race([prompt.question(`${safeText(question)} [y/N] `), closed])).trim());
  } catch {
    return false;
  } finally {
    prompt.close();
  }
};

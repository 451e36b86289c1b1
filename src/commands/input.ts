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

/** The text of a file named on the command line, or of stdin for `-`. */
export const readSource = async (file: string): Promise<string> => decodeText(await readBytes(file), nameOf(file));

/** The same for Python, which may declare its code page. */
export const readScript = async (file: string): Promise<string> => decodeScript(await readBytes(file), nameOf(file));

const nameOf = (file: string): string => (file === '-' ? 'Standard input' : file);

const readBytes = async (file: string): Promise<Buffer> => {
  if (file === '-') return buffer(process.stdin);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Failure('file_not_found', `${file} does not exist. ${explainMissing(file)}`);
  if (stats.size > MAX_INPUT_BYTES) throw new Failure('invalid_params', `${file} is over 32 MB. Send less at a time.`);
  return readFileSync(file);
};

/** Notepad adds an ending, and Explorer hides it. */
const explainMissing = (file: string): string =>
  existsSync(`${file}.txt`) ? `There is a ${file}.txt: name that, or rename it.` : 'Check the path.';

/** A JSON object given inline, or as `@file` (`@-` for stdin). `flag` names the option in errors. */
export const readJsonOption = async (flag: string, given: string | undefined): Promise<JsonObject> => {
  if (given === undefined) return {};
  const isFile = given.startsWith('@');
  const text = isFile ? await readSource(given.slice(1)) : given;
  const advice = isFile
    ? `Mend ${given.slice(1)}.`
    : `PowerShell strips quotes from inline JSON: save it in a file and pass ${flag}=@file.json.`;
  let value: unknown;
  try {
    value = parseJsonKeepingFloats(text);
    if (isTooDeep(value)) throw new RangeError();
  } catch (error) {
    const cause =
      error instanceof RangeError ? `it is nested too deeply (over ${MAX_NESTING} levels)` : errorMessage(error);
    throw new Failure('invalid_params', `${flag} is not valid JSON: ${cause}. ${advice}`);
  }
  if (!isJsonObject(value)) throw new Failure('invalid_params', `${flag} must be a JSON object, such as {"id": 1}.`);
  return value;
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

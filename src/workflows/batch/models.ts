import { statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { Failure } from '../../platform/errors.ts';
import { isWindows } from '../../platform/paths.ts';
import { explainAddress, withoutDirectionMarks } from '../../platform/typed-paths.ts';

const MAX_MODELS = 20_000;
const NUMBERED = /\.(\d{4})(\.(?:rvt|rfa|rte))$/i;

/** The files that paths, folders and globs name, each once. A missing file stays in, and fails in its turn. */
export const findModels = (patterns: string[], onPractice: boolean): string[] => {
  const isModel = (file: string): boolean => (onPractice ? /\.ifc(zip)?$/i : /\.(rvt|rfa|rte)$/i).test(file);
  const kinds = onPractice ? 'The practice host opens .ifc and .ifczip files' : 'Revit opens .rvt, .rfa and .rte files';
  const models = new Map<string, string>();
  for (const pattern of patterns.map(withoutDirectionMarks)) {
    const address = explainAddress(pattern);
    if (address) throw refusal(address);
    const found = expand(pattern);
    const files = found?.filter((file) => isModel(file) && !isBackup(file)) ?? [path.resolve(pattern)];
    if (files.length === 0) throw refusal(`No model matches ${pattern}. ${kinds}, and only ** looks in subfolders.`);
    if (!files.every(isModel)) throw refusal(`${pattern} is not a model. ${kinds}.${listAdvice(pattern)}`);
    for (const file of files) models.set(isWindows ? file.toLowerCase() : file, file);
  }
  if (models.size > MAX_MODELS) throw refusal(`That is over ${MAX_MODELS} models. Split the batch.`);
  const files = [...models.values()];
  if (!files.some(stampOf))
    throw refusal(`${files[0] ?? 'No model was named, so one'} does not exist. Check the path.`);
  return files;
};

const listAdvice = (file: string): string =>
  /\.(txt|csv)$/i.test(file) ? ` If it lists models, give it at a command line as "@${file}".` : '';

/** Changes when the file does. Undefined when it cannot be seen. */
export const stampOf = (file: string): string | undefined => {
  try {
    const { size, mtimeMs } = statSync(file);
    return `${size} ${mtimeMs}`;
  } catch {
    return undefined;
  }
};

/** Revit counts its backups from 0001, beside the model. "Tower.2024.rvt" on its own is a model with a year. */
const isBackup = (file: string): boolean => {
  const number = file.match(NUMBERED)?.[1];
  return number !== undefined && (number.startsWith('0') || stampOf(file.replace(NUMBERED, '$2')) !== undefined);
};

/** Undefined for the name of one file. What exists is never read as a glob, since jobs are called "Tower [A]". */
const expand = (pattern: string): string[] | undefined => {
  let cwd = path.resolve(pattern);
  const parts: string[] = [];
  for (; !stampOf(cwd) && cwd !== path.dirname(cwd); cwd = path.dirname(cwd)) parts.unshift(path.basename(cwd));
  // To a person these are part of a name, as in "Tower (old)".
  const glob = parts.join('/').replace(/[()+@|]|^!/g, '\\$&');
  if (glob ? !/[*?[{]/.test(glob) : !statSync(cwd).isDirectory()) return undefined;
  return globSync(glob || '*', { cwd, caseSensitiveMatch: false, expandDirectories: false })
    .sort()
    .map((file) => path.resolve(cwd, file));
};

export const refusal = (message: string): Failure => new Failure('invalid_params', `Nothing was run. ${message}`);

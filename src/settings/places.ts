// pyRevit's folders, and the config file in each.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { asFailure, type Failure } from '../platform/errors.ts';
import { appDataFolder, programDataFolder, pyrevitUserFolder } from '../platform/paths.ts';
import { type IniSection, ignoredLines, readIni } from './ini.ts';
import type { Look } from './stamps.ts';

export const CONFIG_NAME = 'pyRevit_config.ini';

/** Administrators' pins are read here whatever the variables say, or any user could point them at an empty folder. */
export const pinsFolder = (): string => path.join(programDataFolder(), 'pyRevit');

export const machineFolder = (): string => process.env.PYREVIT_PROGRAMDATA_PATH_OVERRIDE || pinsFolder();

export const programFilesFolder = (): string | undefined => process.env.ProgramFiles || process.env.PROGRAMFILES;

/** Everything but files that decides where pyRevit's files are. Part of each cache key. */
export const placesKey = (): unknown[] => [
  appDataFolder(),
  pyrevitUserFolder(),
  pinsFolder(),
  machineFolder(),
  programFilesFolder(),
  process.env.PYREVIT_CONFIG_SCOPE,
  process.env.PYREVIT_IGNORE_LOCAL_CONFIG,
];

/** The usual name, or else the first that looks like it and is not for one Revit year. */
export const configIn = (folder: string, look: Look): string | undefined => {
  const usual = path.join(folder, CONFIG_NAME);
  return look(usual)?.isFile() ? usual : configsIn(folder, look)[0];
};

export const configsIn = (folder: string, look: Look): string[] =>
  namesIn(folder, look)
    .filter((name) => /(pyrevit|config).*\.ini$/i.test(name) && !/\.\d+\.ini$/i.test(name))
    .map((name) => path.join(folder, name))
    .filter((file) => look(file)?.isFile());

/** In NTFS's order. Empty when the folder may not be listed, as pyRevit has it. */
export const namesIn = (folder: string, look: Look): string[] => {
  if (!look(folder)?.isDirectory()) return [];
  try {
    return readdirSync(folder).sort((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1));
  } catch {
    return [];
  }
};

/** One section of a config file. It is empty when there is no file, and when the file cannot be read. */
export const readSection = (
  file: string | undefined,
  name: string,
): { values: IniSection; ignored: number[]; failure?: Failure } => {
  try {
    if (!file) return { values: new Map(), ignored: [] };
    const bytes = readFileSync(file);
    return { values: readIni(bytes, file, name), ignored: ignoredLines(bytes, file, name) };
  } catch (error) {
    return { values: new Map(), ignored: [], failure: asFailure(error) };
  }
};

export const isInside = (folder: string, file: string): boolean =>
  `${path.resolve(file)}${path.sep}`.toLowerCase().startsWith(`${path.resolve(folder)}${path.sep}`.toLowerCase());

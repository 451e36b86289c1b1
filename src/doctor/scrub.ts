import os from 'node:os';
import { isJsonObject } from '../platform/json.ts';
import { appDataFolder, homePath, pyrevitUserFolder } from '../platform/paths.ts';

// Shorter names are parts of too many other words.
const MIN_NAME_LENGTH = 2;

/** A copy with this account's folders replaced by their variables, and no account's name in any path. */
export const scrubAll = (value: unknown): unknown => {
  if (typeof value === 'string') return /[\\/]/.test(value) ? scrub(value) : value;
  if (Array.isArray(value)) return value.map(scrubAll);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [scrubAll(key), scrubAll(member)]));
};

const scrub = (text: string): string => {
  const folders: [string, string][] = [
    [process.env.PYREVIT_TUI_HOME ? homePath() : '', '%PYREVIT_TUI_HOME%'],
    [process.env.PYREVIT_PATH_OVERRIDE ? pyrevitUserFolder() : '', '%PYREVIT_PATH_OVERRIDE%'],
    [appDataFolder(), '%APPDATA%'],
    [os.homedir(), '~'],
  ];
  const names = [process.env.USERNAME, process.env.USER, os.homedir().split(/[\\/]/).at(-1)].flatMap((name) =>
    name && name.length >= MIN_NAME_LENGTH ? literally(name) : [],
  );
  const withoutFolders = folders
    .filter(([folder]) => folder.length > 1)
    .reduce(
      (result, [folder, name]) => result.replace(new RegExp(`${literally(folder)}(?![\\p{L}\\d])`, 'giu'), name),
      text,
    );
  const inPath = new RegExp(
    `(?<=[\\\\/][^\\s\\\\/]{0,64})(?<![\\p{L}\\d])(?:${names.join('|')})(?![\\p{L}\\d])`,
    'giu',
  );
  const withoutNames = names.length > 0 ? withoutFolders.replace(inPath, '<user>') : withoutFolders;
  return withoutNames.replace(/([\\/](?:Users|home)[\\/])[^\\/\n]+/gi, '$1<user>');
};

/** A pattern for this text, with either slash. */
const literally = (text: string): string =>
  text.replace(/[\\/^$.*+?()[\]{}|]/g, (mark) => ('\\/'.includes(mark) ? '[\\\\/]' : `\\${mark}`));

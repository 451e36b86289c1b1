// Our own settings, changed from the words that a person types.
import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { nearestNames } from '../platform/nearest.ts';
import { validate } from '../platform/validate.ts';
import { isClone } from './attachments.ts';
import { type Settings, settingsSchema } from './own.ts';
import { statOf } from './stamps.ts';
import { readSwitch } from './switch.ts';

export type OwnKey = keyof Settings;

export const OWN_KEYS: OwnKey[] = settingsSchema.keyof().options;

export const defaultSettings = (): Settings => settingsSchema.parse({});

export const readOwnKey = (word: string): OwnKey => {
  const key = OWN_KEYS.find((each) => each === word.toLowerCase().replaceAll('-', '_'));
  if (key) return key;
  const [nearest] = nearestNames(word, OWN_KEYS);
  const advice = nearest ? `Did you mean ${nearest}?` : `The settings are: ${OWN_KEYS.join(', ')}.`;
  throw new Failure('invalid_params', `There is no setting "${word}". ${advice}`);
};

/** The change that gives `key` this value. Folders are made absolute, because servers start anywhere. */
export const readOwnValue = (key: OwnKey, words: string[]): Partial<Settings> => {
  const checked = validate(settingsSchema, { [key]: readWords(key, words) }, 'That value is refused');
  return { [key]: checked[key] };
};

/** Whether agents may do more under `next`. */
export const loosensOwn = (current: Settings, next: Settings): boolean =>
  (current.saved_tools_only && !next.saved_tools_only) || (!current.confirm_tokens && next.confirm_tokens);

const readWords = (key: OwnKey, words: string[]): unknown => {
  const usual = defaultSettings()[key];
  if (key === 'toolset_folders') return words.map(existingFolder);
  if (Array.isArray(usual)) return words;
  const [word = '', ...extra] = words;
  if (extra.length > 0)
    throw new Failure('invalid_params', `${key} takes one value. Put quotes around one with spaces.`);
  if (key === 'clone') return cloneFolder(word);
  if (typeof usual === 'boolean') return readSwitch(word) ?? word;
  return typeof usual === 'number' && /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : word;
};

const existingFolder = (word: string): string => {
  const folder = path.resolve(word);
  if (statOf(folder)?.isDirectory()) return folder;
  throw new Failure('invalid_params', `${folder} is not a folder. Check the path.`);
};

const cloneFolder = (word: string): string => {
  const folder = existingFolder(word);
  if (isClone(folder, statOf)) return folder;
  throw new Failure('invalid_params', `${folder} is not a pyRevit clone. Name the folder that holds pyrevitlib.`);
};

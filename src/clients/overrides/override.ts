import { existsSync } from 'node:fs';
import { readText } from '../../platform/decode.ts';
import { isJsonObject, type JsonObject } from '../../platform/json.ts';
import type { Format } from '../formats/format.ts';
import { json } from '../formats/json.ts';

/** A setting of the client's own that keeps a sound entry from its agents. */
export type Override = {
  file: string;
  setting: string;
  fix: string;
  /** Set when it holds only in this folder, which is not the one that was asked about. */
  elsewhere?: string;
};

/** The entry, its file, and the folder that the client would be started in. */
export type Registered = { entry: JsonObject; file: string; scope: 'user' | 'project'; folder?: string };

export type FindOverrides = (registered: Registered) => Override[];

export type Settings = { file: string; root: JsonObject; isManaged?: boolean; isBroken?: boolean };

/** A file that is missing or broken sets nothing. */
export const readSettings = (file: string, isManaged?: boolean, format: Format = json): Settings => {
  try {
    return { file, root: format.parse(readText(file)).root, isManaged };
  } catch {
    return { file, root: {}, isManaged, isBroken: existsSync(file) };
  }
};

/** `step` completes a sentence, as in "take it out". */
export const override = ({ file, isManaged }: Omit<Settings, 'root'>, setting: string, step: string): Override => ({
  file,
  setting,
  fix: isManaged ? `Ask an administrator to ${step} in ${file}` : `In ${file}, ${step}.`,
});

export const objectAt = (value: unknown, ...keys: string[]): JsonObject => {
  const found = keys.reduce((at, key) => (isJsonObject(at) ? at[key] : undefined), value);
  return isJsonObject(found) ? found : {};
};

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Whether a pattern in which `*` stands for anything fits the text. */
export const fitsWildcard = (pattern: unknown, text: string): boolean =>
  typeof pattern === 'string' && new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(text);

export const describeOverride = (title: string, { file, setting, elsewhere }: Override): string =>
  `${title} keeps the server from its agents${elsewhere ? ` in ${elsewhere}` : ''}, because of ${setting} in ${file}.`;

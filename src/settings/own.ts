import { statSync } from 'node:fs';
import * as z from 'zod';
import { readText } from '../platform/decode.ts';
import { errorMessage, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { homePath } from '../platform/paths.ts';
import { withLock } from '../platform/turns.ts';
import { validate } from '../platform/validate.ts';
import { cacheByStamps } from './stamps.ts';

export const settingsSchema = z.strictObject({
  clone: z.string().optional().describe('The pyRevit clone to read skills and the library from'),
  data_days: z.number().min(0).max(3650).default(14).describe('Days to keep scripts, inputs, results and errors'),
  verdict_days: z.number().min(1).max(3650).default(90).describe('Days to keep what became of each request'),
  record_changes: z.boolean().default(true).describe('Whether the values before and after each change are recorded'),
  retry_seconds: z.number().min(0).max(600).default(30).describe('How long to retry while Revit is busy'),
  confirm_tokens: z.boolean().default(true).describe('Whether saved tools may be confirmed by a token in the chat'),
  saved_tools_only: z.boolean().default(false).describe('Whether free-form scripts are refused'),
  csv_separator: z.enum([',', ';']).default(',').describe('What separates cells in a CSV; with ; come decimal commas'),
  disabled_skills: z.array(z.string()).default([]).describe('User skills that are switched off'),
  toolset_folders: z.array(z.string()).default([]).describe('Python toolset folders that the practice host loads'),
});

export type Settings = z.infer<typeof settingsSchema>;

const VERSION = 1;

export const settingsFile = (): string => homePath('settings.json');

const cached = cacheByStamps<Settings>();

/** Our own settings. Cheap enough to call on every request, so that changes apply without a restart. */
export const readSettings = (): Settings =>
  cached([settingsFile()], (look) => {
    look(settingsFile());
    return check(readStored());
  });

/** Stores the members that `change` returns. An undefined one goes back to its default. */
export const updateSettings = async (change: (current: Settings) => Partial<Settings>): Promise<Settings> => {
  const { default: Conf } = await import('conf');
  // conf has no lock of its own, and reads only plain UTF-8.
  return withLock('settings', () => {
    const stored = new Conf<JsonObject>({
      cwd: homePath(),
      configName: 'settings',
      configFileMode: 0o600,
      deserialize: readStored,
      serialize: (values): string => `${JSON.stringify({ version: VERSION, ...values }, undefined, 2)}\n`,
    });
    const next = { ...stored.store, ...change(check(stored.store)) };
    const settings = check(next);
    stored.store = next;
    return settings;
  });
};

const check = (stored: JsonObject): Settings => validate(settingsSchema, stored, settingsFile(), 'invalid_settings');

const readStored = (): JsonObject => {
  const file = settingsFile();
  if (!statSync(file, { throwIfNoEntry: false })) return {};
  const text = readText(file);
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Failure('invalid_settings', `${file} is not JSON (${errorMessage(error)}). Mend it or delete it.`);
  }
  if (!isJsonObject(parsed))
    throw new Failure('invalid_settings', `${file} must hold an object. Mend it or delete it.`);
  const { version = VERSION, ...stored } = parsed;
  if (version === VERSION) return stored;
  const isLater = typeof version === 'number' && version > VERSION;
  const problem = isLater
    ? 'is from a later release. Upgrade pyrevit-tui'
    : `must have "version": ${VERSION}. Mend that`;
  throw new Failure('invalid_settings', `${file} ${problem}.`);
};

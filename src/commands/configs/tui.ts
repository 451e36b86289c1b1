import { Failure } from '../../platform/errors.ts';
import {
  defaultSettings,
  loosensOwn,
  OWN_KEYS,
  type OwnKey,
  readOwnKey,
  readOwnValue,
} from '../../settings/change-own.ts';
import { assertLiftable, policyInForce } from '../../settings/in-force.ts';
import { readSettings, type Settings, settingsFile, settingsSchema, updateSettings } from '../../settings/own.ts';
import { type ConfigsOptions, needYes, type Report, report } from './report.ts';

export const ownSetting = (name: string | undefined, words: string[], options: ConfigsOptions): Promise<void> =>
  report(options, async () => {
    if (options.reset && (name === undefined || words.length > 0)) {
      throw new Failure('invalid_params', '--reset takes one setting and no value, as in: configs tui clone --reset');
    }
    if (name === undefined) return listAll(inForce());
    const key = readOwnKey(name);
    if (options.reset || words.length > 0) await change(key, options.reset ? undefined : readOwnValue(key, words));
    const settings = inForce();
    return { data: { [key]: settings[key] ?? null, file: settingsFile() }, lines: [describe(key, settings)] };
  });

const change = async (key: OwnKey, given: Partial<Settings> | undefined): Promise<void> => {
  const current = readSettings();
  const next = { ...current, ...(given ?? { [key]: defaultSettings()[key] }) };
  if (key === 'saved_tools_only' && !next[key]) assertLiftable(key);
  if (key === 'confirm_tokens' && next[key]) assertLiftable('tokens_off');
  if (loosensOwn(current, next)) await needYes(`Setting ${key} to ${next[key]}`);
  await updateSettings(() => given ?? { [key]: undefined });
};

/** What an office policy imposes counts, whatever the file says. */
const inForce = (): Settings => {
  const { saved_tools_only, tokens_off } = policyInForce();
  return { ...readSettings(), saved_tools_only: Boolean(saved_tools_only), confirm_tokens: !tokens_off };
};

const listAll = (settings: Settings): Report => ({
  data: { clone: null, ...settings, file: settingsFile() },
  lines: [
    ...OWN_KEYS.map((key) => `${describe(key, settings).padEnd(28)}  ${settingsSchema.shape[key].description}`),
    `Settings file: ${settingsFile()}`,
    ...policyInForce().office_files.map((file) => `Office policy, which wins: ${file}`),
  ],
});

const describe = (key: OwnKey, settings: Settings): string =>
  `${key}: ${[settings[key] ?? []].flat().join(', ') || '(none)'}`;

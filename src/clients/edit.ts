// Works out one file's new bytes. Nothing is written here.
import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { missingLevels } from '../platform/replace.ts';
import { type Config, encode, namingLine, parseConfig, readsMark } from './config.ts';
import { fieldsToSet, isOurs, readLaunch } from './entry.ts';
import { ENTRY_NAME } from './names.ts';
import { digestOf, type Receipt, readReceipt } from './receipts.ts';
import type { Client } from './table.ts';

/** `keep` is for another install's entry under `--owned`. No `bytes` with `remove` means that the file goes too. */
export type Edit = {
  action: 'add' | 'update' | 'remove' | 'none' | 'keep';
  config: Config;
  entry?: JsonObject;
  bytes?: Buffer;
  receipt?: Receipt;
};

export const installEdit = (client: Client, config: Config, revit: string | undefined): Edit => {
  const { file, entry: old } = config;
  if (old && ['url', 'serverUrl', 'httpUrl'].some((field) => field in old))
    throw new Failure('entry_in_use', `"${ENTRY_NAME}" in ${file} is a remote server. Rename or uninstall it first.`);
  const fields = fieldsToSet(client, file, old ?? {}, revit);
  const entry = { ...old, ...fields };
  const mark = readsMark(client, config.mark) ? config.mark : undefined;
  if (Object.keys(fields).length === 0 && mark === config.mark) return { action: 'none', config, entry };

  const path = { key: client.key, name: ENTRY_NAME };
  const { text, scaffold } = namingLine(config, () =>
    old
      ? { text: client.format.update(config.text, path, fields), scaffold: undefined }
      : client.format.add(config.text, path, entry),
  );
  verify(client, config, text, entry);
  const bytes = encode(text, mark);
  if (!scaffold) return { action: 'update', config, entry, bytes };
  const recoded = mark !== config.mark && { lostMark: config.mark, digest: digestOf(config.text) };
  return { action: 'add', config, entry, bytes, receipt: { ...scaffold, madeLevels: missingLevels(file), ...recoded } };
};

export const uninstallEdit = (client: Client, config: Config, owned: boolean): Edit => {
  if (!config.entry) return { action: 'none', config };
  if (owned && !isOurs(readLaunch(config.entry))) return { action: 'keep', config, entry: config.entry };
  const receipt = readReceipt(config.file);
  const path = { key: client.key, name: ENTRY_NAME };
  const text = namingLine(config, () => client.format.remove(config.text, path, receipt));
  verify(client, config, text, undefined);
  if (receipt.madeLevels && text === '') return { action: 'remove', config, receipt };
  // Once the client or the user has changed the file, the encoding that the client reads is the one to keep.
  const mark = receipt.lostMark && receipt.digest === digestOf(text) ? receipt.lostMark : config.mark;
  return { action: 'remove', config, bytes: encode(text, mark), receipt };
};

export const changesFile = ({ action }: { action: string }): boolean => ['add', 'update', 'remove'].includes(action);

/** One bad entry stops a client from loading any server, so the new text is parsed before it is trusted. */
const verify = (client: Client, config: Config, text: string, entry: JsonObject | undefined): void => {
  // A rename would replace a read-only file without complaint.
  if (config.bytes && (statSync(config.file).mode & 0o222) === 0)
    throw new Failure('read_only_config', `${config.file} is read-only. Make it writable, then try again.`);
  const { [ENTRY_NAME]: _, ...others } = config.servers;
  const wanted = entry ? { ...others, [ENTRY_NAME]: entry } : others;
  // Cloning evens out the prototypes that the parsers give their objects.
  if (isDeepStrictEqual(structuredClone(parseConfig(client, text).servers), structuredClone(wanted))) return;
  throw new Error(`Editing ${config.file} would change more than the entry "${ENTRY_NAME}", so it was left alone`);
};

import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, withFolder } from '../../platform/files.ts';
import { type JsonObject, stringifyJson } from '../../platform/json.ts';
import { practiceAgentFolder } from '../../platform/paths.ts';
import { pruneStore, STORES } from '../../platform/stores.ts';
import { DAY_MS } from '../../platform/time.ts';

export type RunFolder = { run_id: string; run_dir: string };

export const startRecord = (script: string, request: JsonObject): RunFolder => {
  const run_id = randomBytes(6).toString('hex');
  const folder = { run_id, run_dir: path.join(practiceAgentFolder(), 'runs', `${localStamp()}-${run_id}`) };
  makePrivateFolder(folder.run_dir);
  writeFileSync(path.join(folder.run_dir, 'script.py'), script);
  writeRecord(folder, 'request.json', request);
  return folder;
};

/** In place, as pyRevit writes them, so that readers meet the same half-written files. */
export const writeRecord = ({ run_dir }: RunFolder, name: string, value: JsonObject): void =>
  writeFileSync(path.join(run_dir, name), stringifyJson({ ...value, practice: true }, 2));

export const saveCapture = (png: Uint8Array): string => {
  const file = path.join(practiceAgentFolder(), 'captures', `${localStamp()}-${randomBytes(3).toString('hex')}.png`);
  withFolder(file, () => writeFileSync(file, png));
  return file;
};

/** Deletes runs and captures that have not changed for 14 days, now and then daily. */
export const keepRecordsTidy = (): void => {
  for (const store of [STORES.practiceRuns, STORES.practiceCaptures]) pruneStore(store);
  setTimeout(keepRecordsTidy, DAY_MS).unref();
};

const localStamp = (): string => {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return local.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
};

// Scripts, inputs, results and error texts live apart from the journal's lines, so that they can be deleted sooner.

import { appendFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { readIfPresent, withFolder } from '../platform/files.ts';
import { parseJson, stringifyJson } from '../platform/json.ts';
import { STORES, storePath } from '../platform/stores.ts';
import type { Entry } from './entry.ts';
import { dayOf } from './journal.ts';

const object = z.record(z.string(), z.unknown());
const dataSchema = z.object({
  params: object.optional(),
  script: z.string().optional(),
  response: object.optional(),
  error: z.looseObject({ error: z.string(), message: z.string() }).optional(),
});

export type ModelData = z.infer<typeof dataSchema>;

/** Adds to what is kept for a request. Each call is a line, and later members win. */
export const keepModelData = (entry: Entry, data: ModelData): void => {
  const file = fileOf(entry);
  const line = `\n${stringifyJson(data)}`;
  withFolder(file, () => appendFileSync(file, line, { mode: 0o600 }));
};

/** Empty once it has been pruned. */
export const readModelData = (entry: Entry): ModelData => {
  const lines = entry.owner ? (readIfPresent(fileOf(entry))?.split('\n') ?? []) : [];
  return Object.assign({}, ...lines.filter(Boolean).map(parseLine));
};

const parseLine = (line: string): ModelData => {
  try {
    return dataSchema.parse(parseJson(line));
  } catch {
    return {};
  }
};

const fileOf = (entry: Entry): string => dataFile(entry, 'jsonl');

export const dataFile = ({ id, at }: Pick<Entry, 'id' | 'at'>, ending: string): string =>
  storePath(STORES.modelData, dayOf(at), `${path.basename(id)}.${ending}`);

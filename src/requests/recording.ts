// Asks the script frame for a run's change record and its output, and tells from those files how far the run has come.
import { existsSync, statSync } from 'node:fs';
import * as z from 'zod';
import { readStored } from '../changes/stored.ts';
import type { Features } from '../frame/frame.ts';
import type { DocumentRef } from '../pipe/documents.ts';
import { sha256 } from '../platform/digest.ts';
import { readIfPresent } from '../platform/files.ts';
import { sortKeys, stringifyJson } from '../platform/json.ts';
import { jsonFiles, STORES } from '../platform/stores.ts';
import { DAY_MS } from '../platform/time.ts';
import { traced } from '../platform/trace.ts';
import { readSettings } from '../settings/own.ts';
import type { Entry } from './entry.ts';
import type { RunJob } from './job.ts';
import { kindOf } from './kinds.ts';
import { dataFile } from './model-data.ts';

const HOST_TIMEOUT_S = 300;
// More could not be read in the time that the frame allows for it.
const MAX_PREVIEWED = 5000;
// Under the policy `auto` a commit follows the record at once.
const PROMPT_AFTER_MS = 500;
const MAY_PRINT = /\bprint|\bstd(?:out|err)\b|\blogger\b/;

const latestPreviews = jsonFiles(STORES.latestPreviews, z.object({ id: z.string(), at: z.number() }));

type Located = Pick<Entry, 'id' | 'at'>;

export const recordFile = (entry: Located): string => dataFile(entry, 'changes.json');

const outputFile = (entry: Located): string => dataFile(entry, 'output.txt');

/** The run's own features, with these in place of `diff`. */
export const withRecording = (run: RunJob, entry: Entry, document: DocumentRef | undefined): Features => {
  const { diff, ...features } = run.features ?? {};
  const isOn = traced('Reading the settings', () => readSettings().record_changes) ?? true;
  const { name, changes } = kindOf(entry);
  const wantsOutput = isOn && (changes || features.command || MAY_PRINT.test(run.script));
  const live = wantsOutput ? { file: outputFile(entry), is_kept: changes === true } : undefined;
  if (name === 'query' || !(isOn || diff)) return { ...features, live };

  const work = [entry.host?.tag, document?.path || document?.title, run.script, sortKeys(run.inputs ?? {})];
  const key = `${sha256(stringifyJson(work)).slice(0, 32)}.json`;
  const { id, at } = entry;
  if (!changes) traced('Noting a preview', () => latestPreviews.write(key, { id, at }, { fsync: false }));
  const record = {
    file: recordFile(entry),
    output_file: outputFile(entry),
    timeout_s: run.timeoutS ?? HOST_TIMEOUT_S,
    is_thorough: Boolean(diff),
    ...(changes && traced('Reading a preview', () => previewedBy(latestPreviews.read(key)))),
  };
  return { ...features, live, record };
};

const previewedBy = (preview: Located | undefined): object | undefined => {
  const record = preview && Date.now() - preview.at < DAY_MS && readStored(recordFile(preview));
  if (!record || record.has_failed) return undefined;
  const ids = (wanted: string): unknown[] =>
    record.elements.flatMap(({ id, change }) => (change === wanted ? [id] : [])).slice(0, MAX_PREVIEWED);
  return { preview, modifies: ids('modified'), deletes: ids('deleted') };
};

/** What a running script has printed so far. */
export const printedBy = (entry: Entry): string => (entry.owner && readIfPresent(outputFile(entry))) || '';

/** Of a change that its host has started and not decided. Undefined when the frame's files do not say. */
export const stageOf = (entry: Entry): 'script' | 'ended' | undefined => {
  if (!kindOf(entry).changes || !existsSync(outputFile(entry))) return undefined;
  const written = statSync(recordFile(entry), { throwIfNoEntry: false })?.mtimeMs;
  return written !== undefined && Date.now() - written > PROMPT_AFTER_MS ? 'ended' : 'script';
};

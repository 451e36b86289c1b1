// What a person can do with an earlier run: look at its elements in Revit, try its script again without keeping it, or undo it.

import * as z from 'zod';
import { type DocumentChoice, documentNamedIn } from '../pipe/documents.ts';
import { discoverHosts } from '../pipe/instances.ts';
import { type PracticeUndoEntry, undoOnPractice } from '../pipe/practice-mailbox.ts';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { readRunResponse } from '../records/run-response.ts';
import { changeRecordOf } from './change-record.ts';
import type { Entry } from './entry.ts';
import type { Address, Caller, Run } from './job.ts';
import { findEntry } from './lookup.ts';
import { perform } from './perform.ts';
import { recordedOf } from './recorded.ts';
import { Recorder } from './recorder.ts';
import type { Result } from './result.ts';
import { mayHaveChangedModel } from './verdict.ts';

const text = z.string().optional().catch(undefined);
const paramsSchema = z.object({
  inputs: z.record(z.string(), z.unknown()).optional().catch(undefined),
  engine: text,
  workspace: text,
  timeout_s: z.number().optional().catch(undefined),
});

const MAX_SHOWN = 20_000;

/** Shows the elements that the run added or modified. Side effects are left out, unless there is nothing else. */
export const showElementsOf = async (caller: Caller, entry: Entry, action: 'select' | 'isolate'): Promise<Result> => {
  const { response = {} } = recordedOf(entry);
  const elements = changeRecordOf(entry, readRunResponse(response))?.elements ?? [];
  // The id of an element that was added and rolled back may belong to another by now.
  const present = elements.filter(
    ({ change }) => change === 'modified' || (change === 'added' && mayHaveChangedModel(entry)),
  );
  const own = present.filter(({ touched }) => touched);
  const ids = (own.length > 0 ? own : present).slice(0, MAX_SHOWN).map(({ id }) => id);
  if (ids.length === 0) throw new Failure('no_elements', 'That run left no added or modified element to show.');
  const at = await addressOf(entry, response);
  const title = `Show the elements of ${entry.title}`;
  return perform(caller, { kind: 'call', at, method: 'show', params: { action, ids, zoom: true }, title });
};

/** `adapt` may wrap the run, as `withDiff` does. */
export const previewAgain = async (
  caller: Caller,
  entry: Entry,
  adapt: (run: Run) => Run = (run: Run): Run => run,
): Promise<Result> => {
  const { script, request, response = {} } = recordedOf(entry);
  if (!script) throw new Failure('no_script', 'No script is kept for that request.');
  if (
    request?.input_names ||
    (entry.access ?? 'script') !== 'script' ||
    (entry.wrapped && entry.tool !== 'run_modify')
  ) {
    throw new Failure('not_repeatable', `It was run through ${entry.tool}, so preview it there.`);
  }
  if (request?.session)
    throw new Failure(
      'not_repeatable',
      'It ran in a script session. Preview its script with: agent run <file> --mode=dry_run --session=<name>',
    );
  const { timeout_s: timeoutS, ...params } = paramsSchema.parse(request ?? {});
  const run = { ...params, script, timeoutS, mode: 'dry_run', title: `Preview of ${entry.title}` } as const;
  return perform(caller, { ...adapt(run), kind: 'run', at: await addressOf(entry, response) });
};

/** Undoes the practice host's newest kept run, and notes that against it if it was one of ours. */
export const undoPracticeRun = async (pid: number, runId?: string): Promise<PracticeUndoEntry> => {
  const undone = await undoOnPractice(pid, runId);
  const entry = await findEntry(undone.run_id).catch(() => undefined);
  if (entry?.owner) new Recorder(entry).note({ event: 'undone' });
  return undone;
};

/** The host that ran it, or else the only one of its kind; and its document, where that is known. */
export const addressOf = async (entry: Entry, response: JsonObject): Promise<Address> => {
  const host = (await discoverHosts()).find(({ tag }) => tag === entry.host?.tag);
  const document: DocumentChoice | undefined = documentNamedIn(response) ?? entry.document;
  // The file is meant, even if it was opened again since. Only a key tells a model that was never saved.
  const isByFile = typeof document === 'object' && (document.path || !host);
  const revit = entry.practice ? 'practice' : entry.host?.version;
  return { host, revit, document: isByFile ? { ...document, key: undefined } : document };
};

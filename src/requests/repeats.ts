// An agent that lost an answer sends the same change again. A note per repeat key lists the requests it could mean.
import { appendFileSync } from 'node:fs';
import { type DocumentChoice, describeDocument, maybeSameDocument } from '../pipe/documents.ts';
import { sha256 } from '../platform/digest.ts';
import { Failure } from '../platform/errors.ts';
import { readIfPresent, removeFile, withFolder } from '../platform/files.ts';
import { sortKeys, stringifyJson } from '../platform/json.ts';
import { isAlive } from '../platform/processes.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { type Entry, isUnsettled } from './entry.ts';
import { readEntry } from './journal.ts';
import { writeOverdueEvents } from './recorder.ts';
import type { Request } from './request.ts';
import { settle } from './settle.ts';
import { readSighting } from './sightings.ts';
import { mayHaveChangedModel } from './verdict.ts';

const JOINABLE_MS = 10 * 60_000;
// Waiting for Revit to start again and load the model can take far longer.
const JOINABLE_AFTER_EXIT_MS = 8 * 3_600_000;

/** Equal for changes that repeat each other, whatever their title, host or document. */
export const repeatKeyOf = ({ caller, job, kind }: Request): string | undefined => {
  if (!kind.joins) return undefined;
  const work =
    job.kind === 'run'
      ? [job.script, job.inputs ?? {}, job.engine, job.workspace, ...(job.features ? [job.features] : [])]
      : undefined;
  // An agent that writes its call again may order the inputs differently.
  return sha256(stringifyJson([caller.client, sortKeys(job.kind === 'routed' ? job.identity : work)])).slice(0, 32);
};

/** The earlier request that a change repeats. Hold the `repeats` lock from here until `rememberChange`. */
export const findRepeated = (key: string, request: Request): Entry | undefined => {
  writeOverdueEvents();
  const ids = readIfPresent(noteOf(key))?.split('\n').filter(Boolean) ?? [];
  const joinable = ids
    .flatMap((id) => readEntry(id) ?? [])
    .map(settle)
    .filter(isJoinable);
  if (ids.length > 0 && joinable.length === 0) removeFile(noteOf(key));
  const last = joinable.findLast((entry) => isSameModel(entry, request));
  // A later one that was forced and delivered means that somebody has looked at the model since.
  const later = last ? ids.slice(ids.indexOf(last.id) + 1).flatMap((id) => readEntry(id) ?? []) : [];
  return later.some((entry) => entry.delivered && isSameModel(entry, request)) ? undefined : last;
};

export const rememberChange = (key: string, requestId: string): void =>
  withFolder(noteOf(key), () => appendFileSync(noteOf(key), `\n${requestId}`, { mode: 0o600 }));

/** Even a commit cannot be reported as this call's answer, since the model may not have been saved after it. */
export const repeatsEndedRevit = ({ id, document }: Entry): Failure =>
  new Failure(
    'repeated_change',
    `This repeats ${id}, which may have changed ${document ? describeDocument(document) : 'the model'} in a Revit that has exited since. Nothing was sent. Check the model for that change, and only if it is missing send this again with run_again (--run-again).`,
    { outcome: 'not_sent', repeats: id },
  );

const isJoinable = (entry: Entry): boolean => {
  if (isUnsettled(entry)) return true;
  if (!mayHaveChangedModel(entry) || entry.delivered) return false;
  return (
    Date.now() - (entry.endedAt ?? entry.at) < (isAlive(entry.host?.tag ?? '') ? JOINABLE_MS : JOINABLE_AFTER_EXIT_MS)
  );
};

const isSameModel = ({ host, document }: Entry, request: Request): boolean => {
  if (!host || !request.host) return false;
  const isSameProcess = host.tag === request.host.tag;
  // Another Revit that still runs has documents of its own, and a practice host's changes end with it.
  if (!isSameProcess && (host.practice || request.host.practice || isAlive(host.tag))) return false;
  const wanted = request.target?.document;
  // When either document is not known yet, taking it for a repeat is the mistake that does no harm.
  if (!document || !wanted) return true;
  // A key follows its document through Save As.
  if (isSameProcess && keyOf(document) && keyOf(document) === keyOf(wanted)) return true;
  return maybeSameDocument(document, wanted, readSighting(request.host).context?.open ?? []);
};

const keyOf = (document: DocumentChoice): string | undefined =>
  typeof document === 'object' ? document.key : undefined;

const noteOf = (key: string): string => storePath(STORES.repeats, key);

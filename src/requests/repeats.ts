// An agent that lost an answer sends the same change again. A note per repeat key lists the requests it could mean.
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { type DocumentChoice, type DocumentRef, maybeSameDocument } from '../pipe/documents.ts';
import { readIfPresent, removeFile, withFolder } from '../platform/files.ts';
import { type Entry, isUnsettled } from './entry.ts';
import { journalFolder, readEntry } from './journal.ts';
import { Recorder } from './recorder.ts';
import { settle } from './settle.ts';
import { readSighting } from './sightings.ts';
import { mayHaveChangedModel } from './verdict.ts';

const JOINABLE_AFTER_COMMIT_MS = 10 * 60_000;

export const repeatsFolder = (): string => path.join(journalFolder(), 'repeats');

/** The earlier request that a change repeats. Hold the `repeats` lock from here until `rememberChange`. */
export const findRepeated = (key: string, document: DocumentChoice | undefined): Entry | undefined => {
  const ids = readIfPresent(noteOf(key))?.split('\n').filter(Boolean) ?? [];
  const joinable = ids
    .flatMap((id) => readEntry(id) ?? [])
    .map(settle)
    .filter(isJoinable);
  if (ids.length > 0 && joinable.length === 0) removeFile(noteOf(key));
  // When either document is not known yet, joining is the mistake that does no harm.
  const known = (entry: Entry): DocumentRef[] => (entry.host && readSighting(entry.host).context?.open) ?? [];
  return joinable.findLast(
    (entry) => !entry.document || !document || maybeSameDocument(entry.document, document, known(entry)),
  );
};

export const rememberChange = (key: string, requestId: string): void =>
  withFolder(noteOf(key), () => appendFileSync(noteOf(key), `\n${requestId}`, { mode: 0o600 }));

/** The caller has really been given the answer, so the same call from now on is meant as a new change. */
export const markDelivered = (requestId: string): void => {
  try {
    const last = Recorder.lastAnswered;
    const entry = last?.entry.id === requestId ? last.entry : readEntry(requestId);
    Recorder.lastAnswered = undefined;
    if (entry?.outcome === 'answered' && !entry.delivered) new Recorder(entry).note({ event: 'delivered' });
  } catch {
    // A repeat then joins this request and says so, which is the safe side.
  }
};

const isJoinable = (entry: Entry): boolean =>
  isUnsettled(entry) ||
  (mayHaveChangedModel(entry) &&
    !entry.delivered &&
    Date.now() - (entry.endedAt ?? entry.at) < JOINABLE_AFTER_COMMIT_MS);

const noteOf = (key: string): string => path.join(repeatsFolder(), key);

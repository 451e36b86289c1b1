// How far a long request has come, in a file so that every process can say it. It is a hint: losing it loses nothing.
import { appendFileSync } from 'node:fs';
import { readIfPresent, removeFile, withFolder } from '../platform/files.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { traced } from '../platform/trace.ts';

/** Appended, since truncating a file can cost a disk flush. Without a sentence, the note is taken away. */
export const noteProgress = (requestId: string, sentence?: string): void =>
  traced('Noting progress', () => {
    const file = storePath(STORES.progress, requestId);
    if (sentence === undefined) removeFile(file);
    else withFolder(file, () => appendFileSync(file, `\n${sentence}`, { mode: 0o600 }));
  });

export const progressOf = (requestId: string): string =>
  readIfPresent(storePath(STORES.progress, requestId))?.split('\n').at(-1) ?? '';

// How far a long request has come, in a file so that every process can say it. It is a hint: losing it loses nothing.
import { appendFileSync } from 'node:fs';
import { readIfPresent, removeFile, withFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';

/** Appended, since truncating a file can cost a disk flush. Without a sentence, the note is taken away. */
export const noteProgress = (requestId: string, sentence?: string): void => {
  const file = fileOf(requestId);
  try {
    if (sentence === undefined) removeFile(file);
    else withFolder(file, () => appendFileSync(file, `\n${sentence}`, { mode: 0o600 }));
  } catch {
    // The work goes on without it.
  }
};

export const progressOf = (requestId: string): string => readIfPresent(fileOf(requestId))?.split('\n').at(-1) ?? '';

const fileOf = (requestId: string): string => homePath('progress', requestId);

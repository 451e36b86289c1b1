// How far a long request has come, in a file so that every process can say it. It is a hint: losing it loses nothing.
import { writeFileSync } from 'node:fs';
import { readIfPresent, removeFile, withFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';

/** Without a sentence, the note is taken away. */
export const noteProgress = (requestId: string, sentence?: string): void => {
  const file = fileOf(requestId);
  try {
    if (sentence === undefined) removeFile(file);
    else withFolder(file, () => writeFileSync(file, sentence, { mode: 0o600 }));
  } catch {
    // The work goes on without it.
  }
};

export const progressOf = (requestId: string): string => readIfPresent(fileOf(requestId)) ?? '';

const fileOf = (requestId: string): string => homePath('progress', requestId);

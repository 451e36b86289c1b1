// Making and deleting a file for each turn was a third of a request's cost, so a process keeps one and renames it.
import { renameSync } from 'node:fs';
import { placeMark, removeFile, withFolder } from './files.ts';
import { homePath } from './paths.ts';
import { ownTag } from './processes.ts';

const RETRY_DISCARD_MS = 200;

let spare: string | undefined;
let turnsEnded = 0;

/** Puts an empty file there. */
export const placeFile = (file: string): void => {
  const kept = spare;
  spare = undefined;
  if (!kept || !move(kept, file)) placeMark(file);
};

/** Takes it away again. Never throws: the work is done, and its result must not be lost to a scanner holding a file. */
export const withdrawFile = (file: string): void => {
  const place = homePath('locks', `${ownTag()}.spare`);
  if (++turnsEnded === 1) process.once('exit', () => spare && discard(spare));
  if (!spare && move(file, place)) spare = place;
  else discard(file);
};

export const discard = (file: string): void => {
  try {
    removeFile(file);
  } catch {
    setTimeout(discard, RETRY_DISCARD_MS, file).unref();
  }
};

const move = (from: string, to: string): boolean => {
  try {
    withFolder(to, () => renameSync(from, to));
    return true;
  } catch {
    return false;
  }
};

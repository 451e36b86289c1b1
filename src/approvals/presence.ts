import { placeMark } from '../platform/files.ts';
import { isAlive, ownTag } from '../platform/processes.ts';
import { namesIn, STORES, storePath } from '../platform/stores.ts';
import { discard } from './files.ts';

/** Tells other processes that this one shows questions to a person, until it ends or the result is called. */
export const announceConsole = (): (() => void) => {
  const file = storePath(STORES.consoles, ownTag());
  placeMark(file);
  return (): void => discard(file);
};

export const isConsoleOpen = (): boolean => namesIn(STORES.consoles).some(isAlive);

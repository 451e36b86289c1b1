import { writeFileSync } from 'node:fs';
import { listFolder, withFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { isAlive, ownTag } from '../platform/processes.ts';
import { discard } from './files.ts';

/** Tells other processes that this one shows questions to a person, until it ends or the result is called. */
export const announceConsole = (): (() => void) => {
  const file = homePath('consoles', ownTag());
  withFolder(file, () => writeFileSync(file, ''));
  return (): void => discard(file);
};

export const isConsoleOpen = (): boolean =>
  listFolder(homePath('consoles')).some((tag) => {
    if (isAlive(tag)) return true;
    discard(homePath('consoles', tag));
    return false;
  });

import { existsSync } from 'node:fs';
import path from 'node:path';
import { writeAtomic } from '../platform/atomic.ts';
import { readIfPresent } from '../platform/files.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { files, packageName } from './python.static.ts';

let checked: string | undefined;

/** Puts the frame's Python where Revit can import it, and returns that folder. */
export const installFrame = (): string => {
  const folder = storePath(STORES.frame);
  const fileOf = (name: string): string => path.join(folder, packageName, name);
  if (checked === folder && existsSync(fileOf('__init__.py'))) return folder;
  for (const [name, text] of Object.entries(files)) {
    if (readIfPresent(fileOf(name)) !== text) writeAtomic(fileOf(name), text, { fsync: false });
  }
  checked = folder;
  return folder;
};

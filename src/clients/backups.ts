import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { withFolder } from '../platform/files.ts';
import { STORES, storePath } from '../platform/stores.ts';

/** Keeps the bytes in our private folder, under the file's own name, and returns the copy's path. */
export const backUp = (client: string, file: string, bytes: Buffer): string => {
  const prefix = storePath(STORES.clientBackups, `${new Date().toISOString().replace(/[-:]|\..*/g, '')}-${client}-`);
  const folder = withFolder(prefix, () => mkdtempSync(prefix));
  const copy = path.join(folder, path.basename(file));
  try {
    writeFileSync(copy, bytes, { mode: 0o600 });
  } catch (error) {
    // A copy that a full disk cut short would pass for the newest backup.
    dropBackup(copy);
    throw error;
  }
  return copy;
};

export const dropBackup = (copy: string): void => rmSync(path.dirname(copy), { recursive: true, force: true });

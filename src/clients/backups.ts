import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { listFolder, withFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;

/** Keeps the bytes in our private folder, under the file's own name, and returns the copy's path. */
export const backUp = (client: string, file: string, bytes: Buffer): string => {
  const prefix = path.join(backupFolder(), `${new Date().toISOString().replace(/[-:]|\..*/g, '')}-${client}-`);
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

/** Backups hold other servers' keys, so they do not stay for good. */
export const pruneBackups = (): void => {
  for (const name of listFolder(backupFolder())) {
    const folder = path.join(backupFolder(), name);
    try {
      if (Date.now() - statSync(folder).mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
    } catch {
      // Open in another program, or pruned by another of our processes. The next pass sees it again.
    }
  }
};

const backupFolder = (): string => homePath('clients', 'backups');

import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../platform/errors.ts';
import {
  keepsChanging,
  RETRY_DELAYS_MS,
  removeEmptyFolders,
  replaceIfUnchanged,
  sweepStaged,
} from '../platform/replace.ts';
import { pruneStore, STORES } from '../platform/stores.ts';
import { withLock } from '../platform/turns.ts';
import { backUp, dropBackup } from './backups.ts';
import { changesFile, type Edit } from './edit.ts';
import { writeLauncher } from './launcher.ts';
import type { ClientId } from './names.ts';
import { removeReceipt, writeReceipt } from './receipts.ts';
import { CLIENTS } from './table.ts';

export type Job = { client: ClientId; scope: 'user' | 'project'; force: boolean; planned: Edit; replan: () => Edit };

/** Writes the planned edit. When the file has changed since, the edit is made again on what it holds now. */
export const applyEdit = async (job: Job): Promise<{ edit: Edit; backup?: string }> => {
  sweepStaged(job.planned.config.file);
  if (job.planned.entry && job.planned.action !== 'keep') writeLauncher();
  if (!changesFile(job.planned)) return { edit: job.planned };
  pruneStore(STORES.clientBackups);
  return withLock('clients', async () => {
    let edit = job.planned;
    for (const delay of RETRY_DELAYS_MS) {
      const { file, bytes, commentLine } = edit.config;
      if (commentLine && !job.force) {
        const message = `${file} has comments (line ${commentLine}), so it was left alone. Change the entry by hand, or add --force, which keeps every comment.`;
        throw new Failure('has_comments', message, { line: commentLine });
      }
      const backup = bytes && backUp(job.client, file, bytes);
      let isWritten = false;
      try {
        isWritten = await write(job, edit);
      } finally {
        if (backup && !isWritten) dropBackup(backup);
      }
      if (isWritten) return { edit, backup };
      await sleep(delay);
      edit = job.replan();
      if (!changesFile(edit)) return { edit };
    }
    throw keepsChanging(edit.config.file);
  });
};

const write = async ({ client, scope }: Job, { action, config, bytes, receipt }: Edit): Promise<boolean> => {
  const { file } = config;
  const lock = scope === 'user' && CLIENTS[client].locks ? `${file}.lock` : undefined;
  // User files come to hold keys; project files are shared.
  const mode = scope === 'user' ? 0o600 : 0o666;
  if (!(await replaceIfUnchanged({ file, before: config.bytes, after: bytes, mode, lock }))) return false;
  try {
    if (action === 'add' && receipt) writeReceipt(file, receipt);
    if (action === 'remove') removeReceipt(file);
  } catch {
    // The file has changed, so this is no failure. Uninstall then removes the entry and nothing else.
  }
  if (!bytes) removeEmptyFolders(file, (receipt?.madeLevels ?? 0) - 1);
  return true;
};

// A question is `<id>.<asker>.question` and its answer `<id>.<asker>.answer`. Only the question holds values, and
// whoever answers deletes it.
import path from 'node:path';
import { listFolder, removeFile } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { isAlive } from '../platform/processes.ts';

export type ApprovalFiles = { id: string; question: string; answer: string };

export const LOCK = 'approvals';

export const approvalsFolder = (): string => homePath('approvals');

export const filesOf = (id: string, asker: string): ApprovalFiles => {
  const stem = path.join(approvalsFolder(), `${id}.${asker}`);
  return { id, question: `${stem}.question`, answer: `${stem}.answer` };
};

/** The questions that still lack an answer. Deletes whatever a dead asker left behind. */
export const openQuestions = (): ApprovalFiles[] => {
  const names = listFolder(approvalsFolder());
  return names.flatMap((name) => {
    const [, id, asker, ending] = name.match(/^(ask-[0-9a-f]+)\.(\d+_\d+)\.(.+)$/) ?? [];
    if (!id || !asker) return [];
    if (!isAlive(asker)) discard(path.join(approvalsFolder(), name));
    else if (ending === 'question' && !names.includes(`${id}.${asker}.answer`)) return filesOf(id, asker);
    return [];
  });
};

/** Windows refuses while another process is deleting the file too. The next listing tries again. */
export const discard = (file: string): void => {
  try {
    removeFile(file);
  } catch {
    // See above.
  }
};

import { existsSync, readFileSync } from 'node:fs';
import { writeAtomic } from '../platform/atomic.ts';
import { Failure } from '../platform/errors.ts';
import { makePrivateFolder, watchFolder } from '../platform/files.ts';
import { parseJson } from '../platform/json.ts';
import { withLock } from '../platform/turns.ts';
import { type ApprovalFiles, approvalsFolder, discard, LOCK, openQuestions } from './files.ts';
import { type Answer, type PendingApproval, pendingSchema } from './question.ts';

/** The questions that wait for a person, oldest first. */
export const listApprovals = (): PendingApproval[] =>
  openQuestions()
    .flatMap((files) => readPending(files) ?? [])
    .sort((a, b) => Date.parse(a.asked_at) - Date.parse(b.asked_at));

/** Calls back at once, and whenever the list changes. Returns the function that stops it. */
export const watchApprovals = (onChange: (pending: PendingApproval[]) => void): (() => void) => {
  let shown: string | undefined;
  const look = (): void => {
    const pending = listApprovals();
    const ids = pending.map(({ id }) => id).join();
    if (ids === shown) return;
    shown = ids;
    onChange(pending);
  };
  makePrivateFolder(approvalsFolder());
  look();
  return watchFolder(approvalsFolder(), look);
};

/** Of several answers to one question exactly one is taken. The others fail with `approval_gone`. */
export const answerApproval = (id: string, answer: Answer): Promise<void> =>
  withLock(LOCK, () => {
    const files = openQuestions().find((open) => open.id === id);
    const pending = files && !existsSync(files.answer) ? readPending(files) : undefined;
    if (!files || !pending) throw approvalGone(id);
    if (answer.choice === 'extra' && !pending.extra) {
      throw new Failure('invalid_params', `${id} takes only yes or no.`);
    }
    writeAtomic(files.answer, JSON.stringify({ version: 1, ...answer }), { mode: 0o600, fsync: false });
    discard(files.question);
  });

export const approvalGone = (id: string): Failure =>
  new Failure(
    'approval_gone',
    `Nothing waits as ${id}: it was answered, withdrawn or has expired. See: pyrevit-tui approvals`,
  );

const readPending = (files: ApprovalFiles): PendingApproval | undefined => {
  try {
    const pending = pendingSchema.parse(parseJson(readFileSync(files.question, 'utf8')));
    const hasExpired = pending.expires_at !== undefined && Date.parse(pending.expires_at) <= Date.now();
    return hasExpired || pending.id !== files.id ? undefined : pending;
  } catch {
    // Answered meanwhile, or damaged. What cannot be shown cannot be approved.
    return undefined;
  }
};

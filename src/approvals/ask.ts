import { randomBytes } from 'node:crypto';
import { writeAtomic } from '../platform/atomic.ts';
import { readIfPresent, waitInFolder } from '../platform/files.ts';
import { stringifyJson } from '../platform/json.ts';
import { ownTag } from '../platform/processes.ts';
import { withLock } from '../platform/turns.ts';
import { approvalsFolder, discard, filesOf, LOCK, openQuestions } from './files.ts';
import { type Answer, APPROVAL_MS, answerSchema, type PendingApproval, type Question } from './question.ts';

export type Verdict = Answer | { choice: 'expired' | 'withdrawn'; channel?: undefined };

export type AskOptions = {
  /** Five minutes by default; `Infinity` for never. */
  expiresInMs?: number;
  /** Withdraws the question. */
  signal?: AbortSignal;
  onAsked?: (id: string) => void;
};

/** Puts a question to the console and to `pyrevit-tui approvals`, and waits. An answer that was accepted always counts. */
export const askPerson = async (question: Question, options: AskOptions = {}): Promise<Verdict> => {
  const { expiresInMs = APPROVAL_MS, signal, onAsked } = options;
  const files = filesOf(`ask-${randomBytes(4).toString('hex')}`, ownTag());
  const now = Date.now();
  const pending: PendingApproval = {
    ...question,
    version: 1,
    id: files.id,
    asked_at: new Date(now).toISOString(),
    expires_at: Number.isFinite(expiresInMs) ? new Date(now + expiresInMs).toISOString() : undefined,
  };
  const readAnswer = (): Answer | undefined => {
    const text = readIfPresent(files.answer);
    return text === undefined ? undefined : answerSchema.parse(JSON.parse(text));
  };
  const check = (): Verdict | undefined => {
    if (signal?.aborted) return { choice: 'withdrawn' };
    return readAnswer() ?? (Date.now() - now >= expiresInMs ? { choice: 'expired' } : undefined);
  };
  // The question goes first, or it would look open again for a moment.
  const clear = (): void => [files.question, files.answer].forEach(discard);

  openQuestions();
  clearAtExit(clear);
  try {
    writeAtomic(files.question, stringifyJson(pending), { mode: 0o600, fsync: false });
    onAsked?.(files.id);
    const verdict = await waitInFolder(approvalsFolder(), check, { pollMs: 200 });
    if (verdict.channel) return verdict;
    return await withLock(LOCK, () => {
      discard(files.question);
      return readAnswer() ?? verdict;
    });
  } finally {
    clear();
    uncleared.delete(clear);
  }
};

const uncleared = new Set<() => void>();

const clearAll = (): void => {
  for (const clear of uncleared) clear();
};

const clearAtExit = (clear: () => void): void => {
  uncleared.add(clear);
  process.off('exit', clearAll).on('exit', clearAll);
};

// Brings each question that waits for a person before them, one at a time.
import { watchApprovals } from '../../approvals/pending.ts';
import { announceConsole, isConsoleOpen } from '../../approvals/presence.ts';
import type { PendingApproval } from '../../approvals/question.ts';
import { ownRequests } from '../shell/caller.ts';
import { perform } from '../shell/keys.ts';
import { navigation } from '../shell/navigation.ts';
import { redraw, state } from '../shell/store.ts';
import { status } from './status.ts';

// Somebody who is pressing keys is not interrupted: the alert is enough until they stop.
const QUIET_MS = 1500;
const LOOK_AGAIN_MS = 250;
const PRESENCE_MS = 2000;

const offered = new Set<string>();
let shown: { id: string; withdrawal: AbortController } | undefined;
let timer: NodeJS.Timeout | undefined;

/** Returns the functions that stop it, after which agents get their approvals elsewhere. */
export const serveApprovals = (): (() => void)[] => {
  let stopWatching: (() => void) | undefined;
  let withdraw: (() => void) | undefined;
  const serve = (): void => {
    stopWatching ??= watchApprovals(onPending);
    if (!withdraw || !isConsoleOpen()) withdraw = announceConsole();
  };
  void perform(serve);
  // After a deleted home or a full disk, agents would get their approvals by a weaker channel while somebody watches.
  const presence = setInterval(() => {
    try {
      serve();
    } catch {
      // Tried again at the next tick.
    }
  }, PRESENCE_MS);
  return [(): void => clearInterval(presence), (): void => stopWatching?.(), (): void => withdraw?.()];
};

/** Offers again those that were put off. */
export const reviewApprovals = (): void => {
  offered.clear();
  offerNext({ isAskedFor: true });
};

const onPending = (pending: PendingApproval[]): void => {
  status.approvals = pending;
  const waits = (id: string): boolean => pending.some((approval) => approval.id === id);
  for (const id of offered) if (!waits(id)) offered.delete(id);
  if (shown && !waits(shown.id)) shown.withdrawal.abort();
  offerNext();
  redraw();
};

const isOwn = ({ request_id: id = '' }: PendingApproval): boolean => ownRequests.has(id);

const offerNext = ({ isAskedFor = false } = {}): void => {
  clearTimeout(timer);
  const waiting = status.approvals.filter(({ id }) => !offered.has(id));
  const next = waiting.find(isOwn) ?? waiting[0];
  if (!next || shown) return;
  const isBusy = state.dialogs.length > 0 || state.isCramped || navigation.view?.typing;
  const isAtKeys = !isOwn(next) && performance.now() - state.lastKeyAt < QUIET_MS;
  if (!isAskedFor && (isBusy || isAtKeys)) {
    timer = setTimeout(offerNext, LOOK_AGAIN_MS);
    return;
  }
  const withdrawal = new AbortController();
  shown = { id: next.id, withdrawal };
  offered.add(next.id);
  const ask = async (): Promise<unknown> =>
    (await import('./approval-dialog.tsx')).askAbout(next, {
      isUnexpected: !isAskedFor && !isOwn(next),
      signal: withdrawal.signal,
    });
  void perform(ask).then(() => {
    shown = undefined;
    offerNext();
  });
};

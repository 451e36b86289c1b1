import type { ServerContext } from '@modelcontextprotocol/server';
import { describeState } from '../requests/details.ts';
import { readEntry } from '../requests/journal.ts';
import { settle } from '../requests/settle.ts';
import { redact } from '../settings/redact.ts';
import type { Reply } from './tool.ts';

const KEEP_MS = 3_600_000;
const MAX_KEPT = 100;
const PROGRESS_EVERY_MS = 10_000;
// Early, so that a client which gives up soon has still been told the request id.
const FIRST_PROGRESS_MS = 1000;

/** Calls that answered `running` and go on, so that `get_run` can give the very reply that they would have given. */
export const outlivedCalls = new Map<string, Promise<Reply | undefined>>();

/** The reply, or undefined if it takes longer than `seconds`: the work then goes on, for `get_run` to collect. */
export const inTime = async (
  seconds: number,
  work: Promise<Reply>,
  requestId: () => string | undefined,
): Promise<Reply | undefined> => {
  const reply = await within(seconds, work);
  const id = requestId();
  // `running` is no use without an id, so work that has none yet is given longer.
  if (!reply && !id) return inTime(0.05, work, requestId);
  if (!reply && id) keepCall(id, work);
  return reply;
};

const keepCall = (requestId: string, work: Promise<Reply>): void => {
  // A failure is told from the journal instead, where it may have been settled since.
  const kept = work.catch(() => undefined);
  outlivedCalls.set(requestId, kept);
  void kept.then(() => setTimeout(() => outlivedCalls.delete(requestId), KEEP_MS).unref());
  for (const id of outlivedCalls.keys()) if (outlivedCalls.size > MAX_KEPT) outlivedCalls.delete(id);
};

export const runningReply = (requestId: string): Reply => ({
  json: {
    status: 'running',
    request_id: requestId,
    message: `${stateOf(requestId)} It goes on: collect it with get_run(run_id: "${requestId}", wait_s: 50).`,
  },
});

/** Tells the client, if it asked, where the call's request stands. Returns the function that stops it. */
export const reportProgress = (mcp: ServerContext, requestId: () => string | undefined): (() => void) => {
  const progressToken = mcp.mcpReq._meta?.progressToken;
  if (progressToken === undefined) return (): void => {};
  const send = async (progress: number): Promise<void> => {
    const id = requestId();
    const message = id ? redact(`${id}: ${stateOf(id)}`) : 'Working.';
    await mcp.mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress, message } });
  };
  const report = (progress: number): void => {
    if (mcp.mcpReq.signal.aborted) return;
    send(progress).catch(() => {});
    timer = setTimeout(report, PROGRESS_EVERY_MS - (progress === 1 ? FIRST_PROGRESS_MS : 0), progress + 1);
  };
  let timer = setTimeout(report, FIRST_PROGRESS_MS, 1);
  return (): void => clearTimeout(timer);
};

/** The value of `work`, or undefined if it takes longer than `seconds`. */
export const within = async <T>(seconds: number, work: Promise<T>): Promise<T | undefined> => {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), seconds * 1000);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
};

const stateOf = (requestId: string): string => {
  const entry = readEntry(requestId);
  return entry ? describeState(settle(entry)) : 'Working.';
};

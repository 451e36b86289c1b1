import { type Diff, readDiff } from '../records/run-diff.ts';
import { readRunResponse } from '../records/run-response.ts';
import { redact } from '../requests/gate.ts';
import type { Run } from '../requests/host-calls.ts';
import { type RunOptions, runWithOptions } from '../workflows/run-options.ts';
import { sizeOf } from './pages.ts';
import { runReply } from './run-reply.ts';
import type { Address } from './session.ts';
import type { Reply, ToolCall } from './tool.ts';

const DIFF_ROOM = 6000;

/** As `runForAgent`, for a run that goes in our wrapper. */
export const runWrapped = async (call: ToolCall, address: Address, run: Run, options: RunOptions): Promise<Reply> => {
  const answer = await runWithOptions(call.caller, call.session.aim(address, run.mode), run, options);
  const response = readRunResponse(redact(answer.response));
  const diff = readDiff(response);
  return runReply(call, answer, run.wraps?.script ?? run.script, {
    ...(diff?.total && { diff: compactDiff(diff) }),
    ...(response.status === 'needs_input' && {
      note: 'Nothing was kept. Get that input from the user, and call again with it added to inputs.',
    }),
  });
};

/** The first items, as many as fit in `room` characters. */
export const fitting = <T>(items: T[], room: number): T[] => {
  let left = room;
  const end = items.findIndex((item) => {
    left -= sizeOf(item);
    return left < 0;
  });
  return end < 0 ? items : items.slice(0, end);
};

const compactDiff = (diff: Diff): unknown => {
  const all = diff.elements.map(({ values, ...facts }) => (values.length > 0 ? { ...facts, values } : facts));
  const elements = fitting(all, DIFF_ROOM);
  return { ...diff, elements, details: elements.length < all.length ? 'get_run lists more' : undefined };
};

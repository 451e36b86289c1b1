import { type Aim, type Run, runScript } from '../requests/host-calls.ts';
import type { Answer, Caller } from '../requests/request.ts';
import { settleSession, withSession } from './sessions.ts';
import { withDiff } from './wrap.ts';

export type RunOptions = { diff?: boolean; session?: string };

/** `runScript`, for a script that asks for a diff or names a session. */
export const runWithOptions = async (
  caller: Caller,
  aim: Aim,
  plain: Run,
  { diff, session }: RunOptions,
): Promise<Answer> => {
  const run = diff ? withDiff(plain) : plain;
  const answer = await runScript(caller, aim, session === undefined ? run : withSession(run, session));
  settleSession(answer);
  return answer;
};

import { readAgentConfig } from '../../settings/agent-config.ts';
import type { Policy } from '../../settings/agent-settings.ts';
import type { Rehearsal } from '../options.ts';
import type { Opened } from '../session.ts';
import type { Queue } from './queue.ts';
import type { CallSession } from './session-thread.ts';

/** A running practice host. Hold the `queue` while calling the `session`. */
export type PracticeHost = {
  session: CallSession;
  queue: Queue;
  opened: Opened;
  fixedPolicy: Policy | undefined;
  rehearsal: Rehearsal;
};

/** pyRevit's settings as they are now, with `--policy` on top. */
export const currentSettings = ({ fixedPolicy }: PracticeHost): { policy: Policy; engine: string } => {
  const { policy, engine } = readAgentConfig();
  return { policy: fixedPolicy ?? policy, engine };
};

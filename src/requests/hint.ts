import type { HintSources } from '../knowledge/hints/refine.ts';
import { asFailure } from '../platform/errors.ts';
import { trace } from '../platform/trace.ts';
import type { RunResponse } from '../records/run-response.ts';

/** What to try after a script's error. Never rejects: its code is loaded late, and no hint may cost a reply. */
export const adviceOn = async (
  { error, engine }: RunResponse,
  script: string | undefined,
  sources?: HintSources,
): Promise<{ hint?: string; note?: string }> => {
  if (!error) return {};
  const failed = { error, engine, script };
  try {
    if (!sources) return { hint: (await import('../knowledge/hints.ts')).hintFor(failed) };
    return { hint: await (await import('../knowledge/hints/refine.ts')).refinedHintFor(failed, sources) };
  } catch (problem) {
    trace('Making a hint', problem);
    const { type, message } = asFailure(problem);
    return type === 'restart_needed' ? { note: message } : {};
  }
};

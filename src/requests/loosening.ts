// pyRevit's own command loosens a setting with no question, so ours does too. It does leave a line in the history.
import { asFailure } from '../platform/errors.ts';
import type { AgentKey, AgentValue } from '../settings/agent-settings.ts';
import { type AgentChange, planAgentChange, setAgentConfig } from '../settings/change-agent-config.ts';
import type { CloneHint } from '../settings/clone.ts';
import { LOOSEN } from './kinds.ts';
import { Recorder } from './recorder.ts';

/** `setAgentConfig`, journaled first if it lets agents do more. No lock or pause holds it. */
export const changeAgentSetting = async (
  client: string,
  key: AgentKey,
  to: AgentValue,
  hint?: CloneHint,
): Promise<AgentChange> => {
  const { loosens, from, files } = planAgentChange(key, to, hint);
  if (!loosens) return setAgentConfig(key, to, hint);
  const recorder = Recorder.open({
    ...{ caller: { client, tool: 'configs' }, access: 'store', method: LOOSEN },
    title: `pyRevit's ${key}: ${from} to ${to}`,
    data: { params: { key, from, to, files, at_terminal: Boolean(process.stdin.isTTY) } },
  });
  try {
    recorder.write({ event: 'sent', attempt: 1 }, true);
    const change = await setAgentConfig(key, to, hint);
    recorder.answer({ status: 'ok', summary: `It takes effect ${change.takesEffect}.` });
    return change;
  } catch (error) {
    recorder.fail(asFailure(error));
    throw error;
  }
};

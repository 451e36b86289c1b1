// The office's `max_policy`. We cannot make Revit ask, so a change that it would commit unasked is not sent.
import { cloneOf } from '../knowledge/loaded-clone.ts';
import { Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { officeRefusal, type PolicyInForce, policyInForce } from '../settings/in-force.ts';
import type { Target } from './job.ts';
import type { Kind } from './kinds.ts';

const SET_ASK = 'To mend that, a person runs: pyrevit-tui configs agent policy ask';

/** What can be told without asking the host. */
export const checkMaxPolicy = (policy: PolicyInForce, { name }: Kind, target: Target | undefined): void => {
  if (!policy.max_policy || (name !== 'modify' && name !== 'routed_change')) return;
  if (policy.max_policy === 'readonly')
    throw refusal(officeRefusal(policy, 'allows no changes, only queries and dry runs'));
  if (name === 'routed_change') throw unasked("this tool's host never asks. Make the change with run_modify");
  if (!target || target.host.practice) return;
  // A later host reports its old policy until a person confirms the new one, and then commits this very run.
  const config = readAgentConfig(cloneOf(target.host));
  const set = config.readsPins ? config.policy : (config.unpinned ?? config).policy;
  if (set === 'auto') throw unasked(`pyRevit's policy is auto in ${config.file.path}. ${SET_ASK}`);
};

/** Call while the turn is held. Only the host knows which config it reads, and whether it obeys a pin. */
export const confirmHostAsks = async (
  { name }: Kind,
  { host }: Target,
  readContext: () => Promise<JsonObject>,
): Promise<void> => {
  if (name !== 'modify' || policyInForce().max_policy !== 'ask') return;
  const { agent } = await readContext();
  const reported = isJsonObject(agent) ? agent.policy : undefined;
  if (reported === 'ask' || reported === 'readonly') return;
  const mend = host.practice ? `${SET_ASK} (a practice host that was given --policy has to be started again)` : SET_ASK;
  throw unasked(`the host reports its policy as ${typeof reported === 'string' ? reported : 'unknown'}. ${mend}`);
};

const unasked = (cause: string): Failure => {
  const { office_files, contact } = policyInForce();
  const source = [...office_files, contact ?? []].flat().join(', ');
  return refusal(`The office policy (${source}) requires Keep/Discard for every change, but ${cause}`);
};

const refusal = (message: string): Failure =>
  new Failure('policy_blocked', `Nothing was done. ${message}`, { outcome: 'not_sent' });

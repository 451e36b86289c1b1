import { Failure } from '../platform/errors.ts';
import { readAgentConfig, refuseIfUnreadable } from '../settings/agent-config.ts';
import { isToolOff, officeRefusal, type PolicyInForce, policyInForce } from '../settings/in-force.ts';
import { readOfficePolicies } from '../settings/office-policy.ts';
import { TOOL_NAMES } from '../settings/tool-names.ts';
import type { HostStamp } from './events.ts';
import type { Access, Target } from './job.ts';
import { kindOf } from './kinds.ts';
import { checkMaxPolicy } from './max-policy.ts';

export type Intent = {
  tool: string;
  access: Access;
  method?: string;
  mode?: string;
  host?: HostStamp;
  target?: Target;
};

/** Throws a Failure when the lock or a policy forbids this. Called at submission and again at the moment of sending. */
export const checkGate = (intent: Intent): void => {
  const { access } = intent;
  const onlyReads = access === 'read' || access === 'host_read';
  if (onlyReads && readOfficePolicies().length === 0) return;
  const policy = policyInForce();
  const denied = deniedName(policy, intent);
  if (denied) throw blocked(policy, `does not allow ${denied}`);
  if (onlyReads) return;

  if (policy.locked === 'office') throw blocked(policy, 'locks this workstation');
  if (policy.locked) {
    const reason = policy.lock_reason ? ` (${policy.lock_reason})` : '';
    throw refusal('read_only', `This workstation is locked${reason}. Only a person can lift that: pyrevit-tui unlock`);
  }
  // Routed hosts offer tools that run any code, and nothing tells those from the rest.
  if (policy.saved_tools_only && (access === 'script' || access === 'host_change')) {
    if (policy.saved_tools_only === 'office') throw blocked(policy, 'allows saved tools only (see revit_list_tools)');
    if (policy.problem) throw refusal('invalid_settings', policy.problem);
    throw refusal(
      'saved_tools_only',
      'Free-form code is off here, so use a saved tool (revit_list_tools). Only a person can change that: pyrevit-tui configs tui saved_tools_only false',
    );
  }
  checkMaxPolicy(policy, kindOf(intent), intent.target);
  // pyRevit's host enforces its policy on scripts. A routed host has never heard of it.
  if (access === 'host_change') refuseIfUnreadable(readAgentConfig());
  if (access === 'host_change' && isReadonlyFor(intent.host)) {
    throw refusal(
      'policy_readonly',
      "pyRevit's agent policy is readonly, and this tool is not marked read-only. Only a person can change that: pyrevit-tui configs agent policy ask",
    );
  }
};

/** Revit years can read different configs. */
const isReadonlyFor = (host: HostStamp | undefined): boolean =>
  [{}, { year: host?.version }].some((hint) => readAgentConfig(hint).policy === 'readonly');

const deniedName = (policy: PolicyInForce, intent: Intent): string | undefined => {
  const { tool, access, mode } = intent;
  // A ping, or the like, stands for no tool, and no policy could name it.
  if (isToolOff(policy, tool) && (access !== 'read' || TOOL_NAMES.includes(tool))) return tool;
  const same = tool === 'navigate_revit_link' ? 'show_elements' : kindOf(intent).countsAs;
  return same && policy.deny_tools.includes(same) ? `${same}, and so not this ${mode ?? 'call'} either` : undefined;
};

const blocked = (policy: PolicyInForce, rule: string): Failure =>
  refusal('policy_blocked', officeRefusal(policy, rule));

const refusal = (type: string, message: string): Failure =>
  new Failure(type, `Nothing was done. ${message}`, { outcome: 'not_sent' });

import { asFailure, Failure } from '../platform/errors.ts';
import { count } from '../platform/text.ts';
import { readLock, removeLock } from './lock.ts';
import { type OfficePolicy, readOfficePolicies } from './office-policy.ts';
import { readSettings, type Settings } from './own.ts';
import { TOOL_NAMES } from './tool-names.ts';

/** Who imposed a restriction. What the `office` imposed cannot be lifted on this workstation. */
type ImposedBy = 'office' | 'user' | false;

export type PolicyInForce = {
  locked: ImposedBy;
  lock_reason?: string;
  saved_tools_only: ImposedBy;
  tokens_off: ImposedBy;
  /** The loosest policy of a host under which we send it a change. */
  max_policy?: 'ask' | 'readonly';
  /** Absent when there is no allow list. */
  allow_tools?: string[];
  deny_tools: string[];
  redact_paths: boolean;
  /** Where the office's rules stand: files, and the registry key. */
  office_files: string[];
  contact?: string;
  /** Why a policy file or our settings could not be read. The strictest rules then apply. */
  problem?: string;
};

/** The lock, our settings and the office policy as one. It never throws, and is cheap enough for every request. */
export const policyInForce = (): PolicyInForce => {
  const offices = readOfficePolicies();
  const rules = offices.map((office) => office.rules);
  const lock = readLock();
  const own = readOwnRules();
  const imposed = (byOffice: (rule: OfficePolicy['rules']) => boolean | undefined, byUser: boolean): ImposedBy =>
    rules.some(byOffice) ? 'office' : byUser && 'user';
  const allowLists = rules.flatMap(({ allow_tools }) => (allow_tools ? [allow_tools] : []));
  return {
    locked: imposed((rule) => rule.lock, lock !== undefined),
    lock_reason: lock?.reason,
    saved_tools_only: imposed((rule) => rule.saved_tools_only, own.saved_tools_only),
    tokens_off: imposed((rule) => rule.confirm_tokens === false, !own.confirm_tokens),
    max_policy: (['readonly', 'ask'] as const).find((cap) => rules.some((rule) => rule.max_policy === cap)),
    allow_tools: allowLists[0]?.filter((name) => allowLists.every((list) => list.includes(name))),
    deny_tools: rules.flatMap((rule) => rule.deny_tools ?? []),
    redact_paths: rules.some((rule) => rule.redact_paths),
    office_files: offices.map(({ file }) => file),
    contact: rules.find((rule) => rule.contact)?.contact,
    problem: offices.find((office) => office.problem)?.problem ?? own.problem,
  };
};

/** A few words for each restriction, gravest first. Empty when there is none. */
export const policyLabels = (policy: PolicyInForce = policyInForce()): string[] => {
  const label = (text: string, by: ImposedBy): string | false => by && (by === 'office' ? `${text} (office)` : text);
  const toolsOff = TOOL_NAMES.filter((name) => isToolOff(policy, name)).length;
  return [
    policy.problem !== undefined && (policy.locked === 'office' ? 'policy unreadable' : 'settings unreadable'),
    label('locked', policy.locked),
    label('saved tools only', policy.saved_tools_only),
    policy.max_policy === 'readonly' && 'no changes (office)',
    policy.max_policy === 'ask' && 'Keep/Discard required (office)',
    label('tokens off', policy.tokens_off),
    toolsOff > 0 && `${count(toolsOff, 'tool')} off (office)`,
    policy.redact_paths && 'paths redacted (office)',
  ].filter((text) => text !== false);
};

/** Deny wins. An allow list need not name `get_run`, without which the answer of a long call would be lost. */
export const isToolOff = ({ allow_tools, deny_tools }: PolicyInForce, name: string): boolean =>
  deny_tools.includes(name) || (allow_tools !== undefined && name !== 'get_run' && !allow_tools.includes(name));

/** Throws when the office imposed this restriction. Call it before offering to lift one. */
export const assertLiftable = (rule: 'locked' | 'saved_tools_only' | 'tokens_off'): void => {
  const policy = policyInForce();
  if (policy[rule] === 'office') throw new Failure('policy_blocked', officeRefusal(policy, RULE_WORDS[rule]));
};

/** Call only after a person said yes, in the console or at a terminal. */
export const unlockWorkstation = (): void => {
  assertLiftable('locked');
  removeLock();
};

/** `rule` completes "The office policy …". */
export const officeRefusal = ({ problem, office_files, contact, locked }: PolicyInForce, rule: string): string => {
  const administrator = contact ? `your administrator (${contact})` : 'your administrator';
  return problem && locked === 'office'
    ? `The office policy cannot be read, so the strictest rules apply. Ask ${administrator} to mend it. ${problem}`
    : `The office policy ${rule} (${office_files.join(', ')}). It cannot be lifted here: ask ${administrator}.`;
};

const RULE_WORDS = {
  locked: 'locks this workstation',
  saved_tools_only: 'allows saved tools only',
  tokens_off: 'switches confirmation tokens off',
};

const readOwnRules = (): Pick<Settings, 'saved_tools_only' | 'confirm_tokens'> & { problem?: string } => {
  try {
    return readSettings();
  } catch (error) {
    return { saved_tools_only: true, confirm_tokens: false, problem: asFailure(error).message };
  }
};

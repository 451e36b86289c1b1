import { isPaused } from '../requests/pause.ts';
import { editablePolicyFiles, type PolicyInForce, policyInForce, policyLabels } from '../settings/in-force.ts';
import { misnamedPolicyFiles } from '../settings/office-policy.ts';
import { type Check, fault, note, ok, warning } from './check.ts';

/** Our lock and the office policy. Somebody chose them, so only a policy that cannot be read is a fault. */
export const checkPolicy = (): Check[] => {
  const policy = policyInForce();
  const { locked, lock_reason, office_files, problem } = policy;
  if (problem && locked === 'office') {
    const summary = 'The office policy cannot be read, so the strictest rules apply.';
    return [
      fault('policy', 'policy_unreadable', summary, {
        detail: problem,
        fix: `Ask an administrator to mend ${office_files.join(', ')}`,
      }),
    ];
  }
  const fix =
    locked === 'office' ? 'Ask an administrator: the office policy sets it.' : 'To lift it, run pyrevit-tui unlock';
  return [
    ...(locked ? [warning('policy', 'locked', 'This workstation is locked.', { detail: lock_reason, fix })] : []),
    ...restrictions(policy),
    ...misnamedPolicyFiles().map((file) =>
      warning('policy', 'policy_misnamed', `${file} is not read, so its rules do not apply.`, {
        fix: 'Have an administrator rename it to policy.json',
      }),
    ),
    ...editablePolicyFiles().map((file) =>
      warning('policy', 'policy_editable', `This account can edit ${file}, so it binds nobody.`, {
        fix: 'Have an administrator make it read-only for users.',
      }),
    ),
  ];
};

export const checkPause = (): Check[] =>
  isPaused()
    ? [fault('pause', 'paused', 'Agents are paused, so their requests wait.', { fix: 'Run pyrevit-tui agent resume' })]
    : [ok('pause', 'not_paused', 'Agents are not paused.')];

const restrictions = (policy: PolicyInForce): Check[] => {
  const rules = policyLabels({ ...policy, locked: false }).join(', ');
  if (policy.office_files.length === 0) return rules ? [note('policy', 'restricted', `Restrictions: ${rules}.`)] : [];
  const summary = `An office policy applies (${policy.office_files.join(', ')})${rules && `: ${rules}`}.`;
  return [note('policy', 'office_policy', summary, { detail: policy.contact && `Contact: ${policy.contact}` })];
};

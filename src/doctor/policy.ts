import { existsSync } from 'node:fs';
import path from 'node:path';
import { outsidersOf } from '../platform/access.ts';
import { isWindows } from '../platform/paths.ts';
import { isPaused } from '../requests/pause.ts';
import { type PolicyInForce, policyInForce, policyLabels } from '../settings/in-force.ts';
import { misnamedPolicyFiles, policyFiles } from '../settings/office-policy.ts';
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
    ...policyFiles().flatMap(checkAccess),
  ];
};

export const checkPause = (): Check[] =>
  isPaused()
    ? [fault('pause', 'paused', 'Agents are paused, so their requests wait.', { fix: 'Run pyrevit-tui agent resume' })]
    : [ok('pause', 'not_paused', 'Agents are not paused.')];

/** Any user can make a folder in ProgramData. They then own it, and can take away whatever is put there. */
const checkAccess = (file: string): Check[] =>
  (existsSync(file) ? [path.dirname(file), file] : []).flatMap((place) => {
    const { owner, writers } = outsidersOf(place);
    const facts = [owner && `${owner} owns it`, writers.length > 0 && `${writers.join(', ')} may write to it`];
    if (!facts.some(Boolean)) return [];
    return warning('policy', 'policy_editable', `Not only administrators can change ${place}.`, {
      detail: facts.filter(Boolean).join(', and '),
      fix: isWindows
        ? 'Have an administrator set the policy in the registry, or run the icacls commands in docs\\policy.md.'
        : `Have an administrator run: chown -R root ${path.dirname(file)} && chmod -R go-w ${path.dirname(file)}`,
    });
  });

const restrictions = (policy: PolicyInForce): Check[] => {
  const rules = policyLabels({ ...policy, locked: false }).join(', ');
  if (policy.office_files.length === 0) return rules ? [note('policy', 'restricted', `Restrictions: ${rules}.`)] : [];
  const summary = `An office policy applies (${policy.office_files.join(', ')})${rules && `: ${rules}`}.`;
  return [note('policy', 'office_policy', summary, { detail: policy.contact && `Contact: ${policy.contact}` })];
};

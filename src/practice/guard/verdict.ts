import { count } from '../../platform/text.ts';
import type { Policy } from '../../settings/agent-settings.ts';

export type Mode = 'query' | 'dry_run' | 'modify';

export type RunError = { type: string; message: string; traceback: string | null };

/** What is known when the script has ended and the guard's group is still open. */
export type RunFacts = {
  error: RunError | null;
  leftScopeOpen: boolean;
  /** Why Revit rolled transactions back. */
  failureErrors: string[];
  changedOthers: string[];
  hasChanges: boolean;
  /** Added or deleted elements that a rollback would not take back. */
  leftovers: number;
};

export type Verdict = { approval?: 'user' | 'auto'; status: string; decision: string; error: RunError | null };

/** The guard's rules, in order of precedence. Undefined when a person must decide. */
export const decide = (mode: Mode, policy: Policy, facts: RunFacts): Verdict | undefined => {
  const error = facts.error ?? brokenRule(mode, facts);
  if (error) return { status: 'error', decision: 'rolled_back', error };
  if (mode !== 'query' && !facts.hasChanges) return { status: 'ok', decision: 'no_changes', error };
  if (mode !== 'modify') return { status: 'ok', decision: 'rolled_back', error };
  if (policy === 'ask') return undefined;
  if (policy === 'auto') return { approval: 'auto', status: 'ok', decision: 'committed', error };
  const message = 'The policy became "readonly" during the run, so its changes were rolled back.';
  return { status: 'rejected', decision: 'rolled_back', error: guardError('policy_readonly', message) };
};

export const personsVerdict = (kept: boolean): Verdict => ({
  approval: 'user',
  ...(kept ? { status: 'ok', decision: 'committed' } : { status: 'rejected', decision: 'discarded' }),
  error: null,
});

/** What a verdict becomes once its rollback was checked. */
export const afterRollback = (verdict: Verdict, leftovers: number): Verdict => {
  if (leftovers === 0 || verdict.decision === 'committed') return verdict;
  const cause = verdict.error ? ` The run had failed: ${verdict.error.message}` : '';
  const message = `The rollback left ${count(leftovers, 'element')} added or deleted. Check the model.${cause}`;
  const error = guardError('rollback_incomplete', message);
  return { ...verdict, status: 'error', decision: 'rollback_incomplete', error };
};

export const guardError = (type: string, message: string): RunError => ({ type, message, traceback: null });

const brokenRule = (
  mode: Mode,
  { failureErrors, leftScopeOpen, changedOthers, hasChanges }: RunFacts,
): RunError | null => {
  if (failureErrors.length > 0) {
    const message = `A transaction was rolled back because of an error: ${failureErrors[0]} All are listed in "failures".`;
    return guardError('revit_failure', message);
  }
  if (leftScopeOpen) {
    return guardError(
      'transaction_left_open',
      'A transaction was still open when the script ended. Commit it or roll it back.',
    );
  }
  if (changedOthers.length > 0) {
    const message = `The script changed ${changedOthers.join(', ')}. A run may change only its own document, so all was rolled back.`;
    return guardError('other_document_modified', message);
  }
  if (mode !== 'query' || !hasChanges) return null;
  return guardError('query_modified_model', 'The query changed the model and was rolled back. Send it as a change.');
};

// Puts a kept run's values back. A query first holds the plan against the model, which is safe in a workshared one too.

import type { ChangedElement, ChangeRecord } from '../changes/record.ts';
import {
  afterAnswer,
  hasGaps,
  type Outlook,
  type Plan,
  planRevert,
  stepsForRevit,
  withoutOrphans,
} from '../changes/revert-plan.ts';
import { Failure } from '../platform/errors.ts';
import { count } from '../platform/text.ts';
import { readRunResponse } from '../records/run-response.ts';
import { resultValue } from '../records/run-result.ts';
import { changeRecordOf } from '../requests/change-record.ts';
import { mayBeInModel } from '../requests/element-index.ts';
import { type Entry, isOpen } from '../requests/entry.ts';
import { checkGate } from '../requests/gate.ts';
import type { Address, Caller, Mode, RunJob } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import { recordedOf } from '../requests/recorded.ts';
import { Recorder } from '../requests/recorder.ts';
import type { Result } from '../requests/result.ts';
import { addressOf } from '../requests/revisit.ts';
import { verdictOf } from '../requests/verdict.ts';

export type RevertOptions = Pick<Address, 'revit'> & { document?: string; deleteAdded?: boolean };

/** `result` is the latest request's: the check's, or the change's. */
export type Revert = { entry: Entry; outlook: Outlook; result: Result; scope: Scope };

/** For deleting: the unique ids of what the run added, and of what it made refer to those. */
type Scope = { added: string[]; edited: string[] };

const PARTLY_UNDONE =
  'Revit may have kept only its earlier transactions, and the record has no values from between them. Check its elements.';

const SCRIPT = `# Puts back the values of an earlier run, as far as nobody has changed them since.
# pyrevit-tui's script frame provides put_back. Each step is [element, stage, key, name, before, after].
result = put_back(doc, inputs)
`;

/** Changes nothing. */
export const checkRevert = async (caller: Caller, entry: Entry, options: RevertOptions): Promise<Revert> => {
  const { response = {} } = recordedOf(entry);
  const record = revertible(entry, changeRecordOf(entry, readRunResponse(response)));
  const own = await addressOf({ ...entry, document: entry.document ?? record.document }, response);
  if (entry.practice && !own.host)
    throw cannotRevert(entry, 'The practice host that ran it has ended, and its changes with it.');
  const at = { ...(options.revit ? { revit: options.revit } : own), document: options.document ?? own.document };
  const plan = planRevert(record, options.deleteAdded ?? false);
  if (entry.digest?.decision !== 'committed' && (record.commits ?? 1) > 1) plan.cautions.push(PARTLY_UNDONE);
  const added = new Set<unknown>(record.elements.flatMap(({ id, change }) => (change === 'added' ? id : [])));
  // A filter is put on a view by a call whose effect cannot be read.
  const mayRefer = ({ values }: ChangedElement): boolean =>
    values.length === 0 || values.some(({ after_exact }) => after_exact === undefined || added.has(after_exact));
  const idsOf = (isWanted: (element: ChangedElement) => boolean): string[] =>
    options.deleteAdded ? record.elements.filter(isWanted).flatMap(({ unique_id }) => unique_id ?? []) : [];
  const scope = {
    added: idsOf(({ change }) => change === 'added'),
    edited: idsOf((element) => element.change === 'modified' && element.touched && mayRefer(element)),
  };
  const result = await perform(caller, jobFor(plan, scope, 'query', `Check a revert of ${entry.title}`, at));
  const { error } = result.run;
  if (result.run.status !== 'ok') {
    const message = `Nothing was changed, because the model could not be checked. ${error ? `${error.type}: ${error.message}` : result.verdict.sentence}`;
    throw new Failure('revert_failed', message, { outcome: 'not_sent', request_id: result.requestId });
  }
  return { entry, outlook: withoutOrphans(afterAnswer(plan, resultValue(result.run))), result, scope };
};

/** An ordinary change. Revit checks each step again as it takes it. With nothing to put back, nothing is sent. */
export const applyRevert = async (caller: Caller, checked: Revert): Promise<Revert> => {
  const { entry, outlook, scope } = checked;
  if (outlook.steps.length === 0) return checked;
  // Revit's own prompt shows the title, and nothing else of ours.
  const but = outlook.cannot.length > 0 ? ` (all but ${count(outlook.cannot.length, 'change')})` : '';
  const at = { host: (await addressOf(checked.result.entry, {})).host, document: checked.result.document };
  const staying = new Set(outlook.cannot.map(({ element }) => element.unique_id));
  const mayGo = { ...scope, added: scope.added.filter((id) => !staying.has(id)) };
  if (!at.host)
    throw new Failure('no_revit', 'That Revit has exited since the check. Try again.', { outcome: 'not_sent' });
  const result = await perform(caller, jobFor(outlook, mayGo, 'modify', `Revert ${entry.title}${but}`, at));
  const isAnswered = result.run.status === 'ok';
  const done = isAnswered ? afterAnswer(outlook, resultValue(result.run)) : outlook;
  const whole = isAnswered && !hasGaps(done) && done.left.length === 0;
  if (result.run.decision === 'committed') new Recorder(entry).note({ event: 'reverted', by: result.requestId, whole });
  return { ...checked, result, outlook: done };
};

/** So that a revert which policy forbids is refused before the model is read for it. */
export const checkMayRevert = ({ tool }: Caller): void => checkGate({ tool, access: 'fixed_script', mode: 'modify' });

const jobFor = ({ steps, left }: Plan, scope: Scope, mode: Mode, title: string, at: Address): RunJob => ({
  kind: 'run',
  ...{ at, mode, title, script: SCRIPT, access: 'fixed_script', features: { revert: true } },
  inputs: {
    title,
    apply: mode === 'modify',
    steps: stepsForRevit(steps),
    ...scope,
    left: left.map(({ unique_id }) => unique_id ?? null),
  },
  needsDocument: true,
  privateInputs: true,
});

const revertible = (entry: Entry, record: ChangeRecord | undefined): ChangeRecord => {
  if (isOpen(entry))
    throw cannotRevert(entry, `It has not ended yet, so try again when it has. ${verdictOf(entry).sentence}`);
  if (!mayBeInModel(entry))
    throw cannotRevert(entry, `There is nothing of it in the model. ${verdictOf(entry).sentence}`);
  if (record?.document) return record;
  const cause = entry.framed
    ? 'was not recorded, or is no longer kept'
    : 'was not recorded: it was sent by another program, or an earlier version';
  throw cannotRevert(entry, `What its values were before ${cause}. Use Undo in Revit, or a backup of the model.`);
};

const cannotRevert = ({ id }: Entry, why: string): Failure =>
  new Failure('not_revertible', `${id} cannot be reverted. ${why}`, { outcome: 'not_sent' });

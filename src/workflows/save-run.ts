// A request's result as a file, for every interface.
import { flatRows } from '../changes/table.ts';
import { cautionsOf } from '../changes/text.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { isJsonObject } from '../platform/json.ts';
import { resultValue } from '../records/run-result.ts';
import type { Entry } from '../requests/entry.ts';
import { checkGate } from '../requests/gate.ts';
import type { Address, Caller, Run } from '../requests/job.ts';
import { kindOf } from '../requests/kinds.ts';
import { perform, resultOf } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { verdictOf } from '../requests/verdict.ts';
import { redact } from '../settings/redact.ts';
import type { Destination } from '../spreadsheets/destination.ts';
import { type Saved, saveSheets } from '../spreadsheets/save.ts';
import type { Sheet } from '../spreadsheets/sheet.ts';
import type { Source } from '../spreadsheets/source.ts';
import { tabulate } from '../spreadsheets/tabulate.ts';

/** With `saved`, the result no longer holds the rows. With `unsaved` it does, since the run itself went well. */
export type SavedRun = { result: Result; saved?: Saved; unsaved?: Failure };

export const runAndSave = async (caller: Caller, at: Address, run: Run, to: Destination): Promise<SavedRun> => {
  // Bound to a document, so that the file can name its model.
  const result = await perform(caller, { ...run, kind: 'run', at, needsDocument: true });
  if (result.run.status !== 'ok') return { result };
  try {
    return { saved: await saveSheetsOf(caller, result, await sheetsOf(result, to), to), result: withoutValue(result) };
  } catch (error) {
    const { type, message } = asFailure(error);
    const retry = `The run is done. To save it later, give its request id to agent show --out or get_run's save_as.`;
    return { result, unsaved: new Failure(type, `No file was written. ${message} ${retry}`) };
  }
};

/** Saves what an earlier request answered. */
export const saveRun = async (caller: Caller, entry: Entry, to: Destination, onlyChanges?: boolean): Promise<Saved> => {
  const result = await resultOf(caller, entry);
  if (result) return saveSheetsOf(caller, result, onlyChanges ? changeSheets(result) : await sheetsOf(result, to), to);
  const cause =
    entry.outcome === 'answered' ? 'Its data is past the time for which it is kept.' : verdictOf(entry).sentence;
  throw new Failure('nothing_to_save', `${entry.id} has no result to save. ${cause}`);
};

export const saveSheetsOf = (
  caller: Caller,
  result: Result,
  sheets: Sheet[],
  to: Destination,
  notes?: Source['notes'],
): Promise<Saved> => {
  checkGate({ tool: caller.tool, access: 'store' });
  return saveSheets(to, sheets, { ...sourceOf(result), notes });
};

/** The run's whole `result`. One that was too large to send has not been redacted by the road. */
export const wholeValue = ({ run }: Result): unknown => (run.result_truncated ? redact(resultValue(run)) : run.result);

export const withoutValue = (result: Result): Result => {
  const gone = { result: undefined, result_truncated: false, result_path: undefined };
  return { ...result, run: { ...result.run, ...gone }, response: { ...result.response, ...gone } };
};

const sheetsOf = async (result: Result, to: Destination): Promise<Sheet[]> => {
  const { entry, response, run, verdict } = result;
  const kind = kindOf(entry);
  if (kind.name === 'batch') return (await import('./batch/export.ts')).reportedSheets(response);
  if (!kind.isRun) return tabulate(response);
  // What our own scripts return means nothing to a reader.
  if (entry.tool === 'import_parameters') return changeSheets(result);
  if (entry.tool === 'export_parameters' && run.status === 'ok')
    return [(await import('./parameters/export-sheet.ts')).exportSheet(wholeValue(result), false)];
  const hasChanges = Boolean(result.changes?.total);
  if (hasChanges && (run.status === 'error' || (run.result == null && !run.result_truncated)))
    return changeSheets(result);
  if (run.status === 'error')
    throw new Failure('nothing_to_save', `${entry.id} has no result to save. ${verdict.sentence}`);
  // A CSV holds one table.
  return [...tabulate(wholeValue(result)), ...(hasChanges && to.format !== 'csv' ? changeSheets(result) : [])];
};

const changeSheets = ({ entry, changes }: Result): Sheet[] => {
  if (!changes?.elements.length) throw new Failure('nothing_to_save', `No changes are recorded for ${entry.id}.`);
  return tabulate(flatRows(changes)).map((sheet) => ({ ...sheet, name: 'Changes' }));
};

const sourceOf = ({ entry, requestId, run, response, verdict, labels, changes }: Result): Source => {
  const { document } = entry;
  const bound = typeof document === 'object' ? document.path || document.title : document;
  const named = [run.document_path, bound, run.document].find((name) => typeof name === 'string' && name !== '');
  const ofModels = Array.isArray(response.results)
    ? response.results.filter(isJsonObject).flatMap((row) => row.warnings ?? [])
    : [];
  const isQuery = kindOf(entry).name === 'query';
  return redact({
    model: typeof named === 'string' ? named : kindOf(entry).isRun ? 'Not recorded' : undefined,
    time: entry.endedAt ?? entry.at,
    ...{ requestId, title: entry.title, isPractice: labels.practice === true, revit: entry.host?.version },
    outcome: isQuery && !verdict.alarm ? undefined : verdict.sentence,
    warnings: [...new Set([...run.warnings, ...(changes ? cautionsOf(changes) : []), ...ofModels.map(String)])],
  });
};

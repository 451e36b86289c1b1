import { stringifyJson } from '../../platform/json.ts';
import { count, safeLine } from '../../platform/text.ts';
import type { Result } from '../../requests/result.ts';
import { checkDestination, type SaveOptions } from '../../spreadsheets/destination.ts';
import type { Cell } from '../../spreadsheets/sheet.ts';
import type { ImportRequest } from '../../workflows/parameters/import.ts';
import type { ImportReport, ShownEdit } from '../../workflows/parameters/report.ts';
import { asCommandLine } from '../caller.ts';
import { EXIT, printAs, tell } from '../output.ts';
import { printRun, tellNotes } from '../run-output.ts';
import { printSaved } from '../save-output.ts';

type Common = { revit?: string; document?: string; json?: boolean };
type ExportOptions = Common & SaveOptions & { out: string; parameters?: string[]; selection?: boolean };
type ImportOptions = Common & Omit<ImportRequest, 'file' | 'apply'> & { mode?: string };

const MAX_LISTED_EDITS = 200;

export const exportFile = async (named: string[], options: ExportOptions): Promise<void> => {
  const { revit, document, parameters = [], selection = false } = options;
  const request = {
    categories: named.flatMap((name) => name.split(',')),
    parameters,
    selection,
    to: checkDestination(options.out, options),
  };
  const { exportParameters } = await import('../../workflows/parameters/export.ts');
  const { result, saved } = await asCommandLine('export_parameters', (caller) =>
    exportParameters(caller, { revit, document }, request),
  );
  if (!saved) return printRun(result);
  printSaved(options, { status: 'ok', ...factsOf(result), saved });
  tellNotes(result);
};

export const importFile = async (file: string, options: ImportOptions): Promise<void> => {
  const { revit, document, mode, ...choices } = options;
  const request = { ...choices, file, apply: mode === 'modify' };
  const { importParameters } = await import('../../workflows/parameters/import.ts');
  const { result, report } = await asCommandLine('import_parameters', (caller) =>
    importParameters(caller, { revit, document }, request),
  );
  if (!report) return printRun(result);
  const { run, verdict, requestId } = result;
  const change = run.mode === 'modify' && {
    verdict: verdict.sentence,
    decision: run.decision,
    error: run.error,
    failures: run.failures,
  };
  printAs(options, { alarm: verdict.alarm, ...report, ...factsOf(result), ...change }, describeReport);
  tellNotes(result);
  if (change && report.status !== 'refused') tell(`${requestId}: ${verdict.sentence}`);
  if (run.error) tell(`${run.error.type}: ${run.error.message}`);
  if (verdict.alarm) tell(`\n!!! ${verdict.alarm}`);
  if (report.status === 'planned') tell('To apply it, add --mode=modify.');
  if (report.status === 'refused')
    tell(`Do as each problem says${report.edit_count > 0 ? ', or add --skip-problems' : ''}.`);
  process.exitCode = report.status === 'refused' || report.status === 'not_kept' ? EXIT.failed : EXIT.done;
};

const factsOf = ({ requestId, labels, document, run }: Result): object => ({
  ...{ request_id: requestId, document: document?.title, ...labels },
  warnings: run.warnings,
});

const describeReport = ({ summary, edits, problems, notes }: ImportReport): string => {
  const unlisted = edits.length - MAX_LISTED_EDITS;
  const blocks = [
    [
      ...edits.slice(0, MAX_LISTED_EDITS).map(describeEdit),
      ...(unlisted > 0 ? [`and ${count(unlisted, 'more value')}, which --json lists`] : []),
    ],
    problems.map(({ cell, header, type, message }) => `${cell}  ${header}  ${type}: ${message}`),
    [...notes, summary],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.map(safeLine).join('\n') : [])).join('\n\n');
};

const describeEdit = ({ cell, id, parameter, from, to, unit, type, instances = 0 }: ShownEdit): string => {
  const show = (value: Cell): string => (value === null || value === '' ? '(empty)' : stringifyJson(value));
  const holder = type === undefined ? `element ${id}` : `TYPE ${type}, ${count(instances, 'instance')}`;
  return `${cell}  ${parameter}: ${show(from)} -> ${show(to)}${unit ? ` ${unit}` : ''}  (${holder})`;
};

// An import: read the file, ask the model by a query, and only then, if told to, send one change.

import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import type { Address, Caller } from '../../requests/job.ts';
import { noteFruitless, perform } from '../../requests/perform.ts';
import type { Result } from '../../requests/result.ts';
import { isOpen, typedPath } from '../../spreadsheets/destination.ts';
import { readSpreadsheet } from '../../spreadsheets/read.ts';
import { wholeValue, withoutValue } from '../save-run.ts';
import { afterApplying, applyInputs } from './apply.ts';
import { findEdits } from './edited-cells.ts';
import { KEY_HEADER } from './headers.ts';
import { type Allowances, makePlan, planInputs } from './plan.ts';
import { type ImportReport, reportOn } from './report.ts';
import { fixedScript } from './script.ts';

export type ImportRequest = Allowances & { file: string; apply?: boolean; skipProblems?: boolean; runAgain?: boolean };

/** `result` is that of the last request. With no `report`, the query failed. */
export type Imported = { result: Result; report?: ImportReport };

const PROBLEMS_KEPT = 10;

export const importParameters = async (caller: Caller, at: Address, request: ImportRequest): Promise<Imported> => {
  const { apply, skipProblems = false, runAgain } = request;
  const file = typedPath(request.file);
  const name = path.basename(file);
  const edited = findEdits(await readSpreadsheet(file, KEY_HEADER), file);
  if (isOpen(file)) edited.notes.push(`${name} is open. Only what was last saved is read.`);

  const asked = await perform(caller, {
    ...{
      kind: 'run',
      at,
      mode: 'query',
      access: 'fixed_script',
      needsDocument: true,
      title: `Plan the import of ${name}`,
    },
    ...{ script: fixedScript('plan'), inputs: planInputs(edited) },
  });
  if (asked.run.status !== 'ok') return { result: asked };
  const plan = makePlan(edited, wholeValue(asked), request);
  const isRefused = plan.problems.length > 0 && !skipProblems;
  if (isRefused || !apply || plan.changes.length === 0) {
    const status = isRefused ? 'refused' : plan.changes.length > 0 ? 'planned' : 'no_changes';
    return reported(asked, reportOn(file, plan, status));
  }

  const title = `Import ${name}`;
  // The file names its model. A copy could be any, so an agent's goes only where its other changes would.
  const document = request.allowCopy && caller.agent ? at.document : (asked.document ?? at.document);
  // Not a `fixed_script`: a file can set any parameter, which "saved tools only" is there to prevent.
  const applied = await perform(caller, {
    ...{ kind: 'run', at: { ...at, document }, mode: 'modify', title, runAgain },
    ...{ script: fixedScript('apply'), inputs: applyInputs(plan, title, skipProblems) },
  });
  if (applied.run.status !== 'ok') return reported(applied, reportOn(file, plan, 'not_kept'));
  const { plan: done, wasWritten } = afterApplying(plan, wholeValue(applied));
  const written = applied.run.decision === 'committed' ? 'applied' : 'not_kept';
  return reported(applied, reportOn(file, done, wasWritten ? written : 'refused'));
};

const reported = (result: Result, report: ImportReport): Imported => {
  if (report.status === 'refused') {
    const first = report.problems.slice(0, PROBLEMS_KEPT).map(({ cell, message }) => `${cell}: ${message}`);
    noteFruitless(result, new Failure('import_refused', [report.summary, ...first].join('\n')));
  }
  return { result: withoutValue(result), report };
};

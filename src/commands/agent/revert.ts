import { asRecord, hasGaps } from '../../changes/revert-plan.ts';
import { describeObstacle, describeOutlook, outlookJson } from '../../changes/revert-report.ts';
import { recordLines } from '../../changes/text.ts';
import { findEntry } from '../../requests/lookup.ts';
import { applyRevert, checkMayRevert, checkRevert, type Revert, type RevertOptions } from '../../workflows/revert.ts';
import { asCommandLine } from '../caller.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { tellNotes } from '../run-output.ts';

type Options = RevertOptions & { mode: 'dry_run' | 'modify'; json?: boolean };

export const revert = async (id: string, options: Options): Promise<void> => {
  const entry = await findEntry(id);
  const checked = await asCommandLine('revert_run', (caller) => {
    if (options.mode === 'modify') checkMayRevert(caller);
    return checkRevert(caller, entry, options);
  });
  // Before the change is sent, so that it can be read while Revit asks.
  if (!options.json) print(planLines(checked).join('\n'));
  const ended =
    options.mode === 'modify' ? await asCommandLine('revert_run', (caller) => applyRevert(caller, checked)) : checked;
  const { outlook, result } = ended;
  const { requestId, run, labels, verdict } = result;
  const [wasSent, isDone] = [ended !== checked, run.decision === 'committed'];
  if (options.json) {
    const { status, decision, failures, warnings } = run;
    const fate = wasSent && { status, decision, verdict: verdict.sentence, error: run.error, failures, warnings };
    printJson({
      alarm: verdict.alarm,
      request_id: requestId,
      reverts: entry.id,
      ...fate,
      ...outlookJson(outlook, isDone),
      ...labels,
    });
  } else if (wasSent) {
    const late = outlook.cannot
      .slice(checked.outlook.cannot.length)
      .map((obstacle) => `! ${describeObstacle(obstacle)}`);
    const error = run.error ? [`${run.error.type}: ${run.error.message}`] : [];
    const fate = isDone && !verdict.alarm ? describeOutlook(outlook, true) : verdict.sentence;
    print(['', ...late, ...error, `${verdict.word.toUpperCase()} as ${requestId}. ${fate}`].join('\n'));
  }
  tellNotes(result);
  if (outlook.left.length > 0) tell('To delete what the run added too, add --delete-added.');
  const isWhole = run.status === 'ok' && !hasGaps(outlook);
  process.exitCode = isWhole ? EXIT.done : EXIT.failed;
};

const planLines = ({ outlook }: Revert): string[] => [
  describeOutlook(outlook, false),
  ...(outlook.cannot.length > 0 ? ['! Cannot be reverted'] : []),
  ...outlook.cannot.map((obstacle) => `    ${describeObstacle(obstacle).replace(/[\r\n]+/g, ' ')}`),
  ...(outlook.steps.length > 0 ? recordLines(asRecord(outlook.steps)) : []),
];

import { answerApproval, watchApprovals } from '../../approvals/pending.ts';
import { Failure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { readRunResponse } from '../../records/run-response.ts';
import { detailsOf } from '../../requests/details.ts';
import { listHistory } from '../../requests/filter.ts';
import { changeLines, describeBlocked, describeDialog, errorLines } from '../../requests/report.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { print } from '../output.ts';
import type { Play } from './audience.ts';

export const tellAsText = async (play: Play): Promise<void> => {
  const stopWatching = watchApprovals(([waiting]) => {
    if (!waiting) return;
    printIndented([
      `Keep or Discard "${waiting.title}"? Only a person may keep it, and there is no terminal: Discard.`,
    ]);
    answerApproval(waiting.id, { choice: 'no', channel: 'terminal' }).catch(() => {});
  });
  process.prependOnceListener('exit', stopWatching);
  await play({ say: (text) => print(`\n${text}`), afterStep: printLatest });
  print(
    '\nRun "pyrevit-tui demo" in a terminal to watch this in the console, and to keep, trace and revert the change yourself.',
  );
};

const printLatest = async (): Promise<void> => {
  const [entry] = await listHistory({ all: true }, 1);
  if (!entry) throw new Failure('demo_failed', "The agent's request was not recorded. Run: pyrevit-tui doctor");
  const details = await detailsOf(entry);
  if (entry.outcome !== 'answered') throw new Failure('demo_failed', details.error?.message ?? details.verdict);
  const run = readRunResponse(details.response ?? {});
  // It was the demo that discarded it, which the verdict would put down to a person.
  const verdict = run.decision === 'discarded' ? 'The model is unchanged.' : details.verdict;
  printIndented([
    `${verdictOf(entry).word.toUpperCase()}: ${entry.title} (${entry.id}). ${verdict}`,
    ...(entry.method === 'run' && run.result ? [`Result: ${stringifyJson(run.result)}`] : []),
    ...changeLines(entry, details, run),
    ...run.dialogs.map((dialog) => `Dialog: ${describeDialog(dialog)}`),
    ...run.blocked.map((blocked) => `Blocked: ${describeBlocked(blocked)}`),
    ...errorLines(details, run),
  ]);
};

const printIndented = (rows: string[]): void => print(rows.map((row) => `  ${row}`).join('\n'));

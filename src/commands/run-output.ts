import { recordLines } from '../changes/text.ts';
import { isJsonObject, stringifyJson } from '../platform/json.ts';
import { describeFailure } from '../records/run-response.ts';
import type { Address, Run } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { asCommandLine } from './caller.ts';
import { EXIT, printJson, tell } from './output.ts';

const ROWS_OF_A_DIFF = 50;
const ROWS_OF_A_CHANGE = 3;

/** Runs a script as the command line's call of `tool`, which by default is the one that its mode stands for. */
export const runAndPrint = async (run: Run, { revit, document }: Address, tool?: string): Promise<void> => {
  const job = { ...run, kind: 'run', at: { revit, document } } as const;
  const name = tool ?? (run.mode === 'query' ? 'run_query' : 'run_modify');
  printRun(await asCommandLine(name, (caller) => perform(caller, job)));
};

/** Prints a run's whole response, says on stderr what a person must not miss, and sets the exit code. */
export const printRun = (result: Result): void => {
  const { requestId, response, run, labels, hint, verdict } = result;
  printJson({ alarm: verdict.alarm, ...response, request_id: requestId, ...labels, hint });
  tellNotes(result);
  if (run.error) tell(`${run.error.type}: ${run.error.message}`);
  if (hint) tell(`Hint: ${hint}`);
  const { changes } = result;
  const rows = run.extras?.diff ? ROWS_OF_A_DIFF : ROWS_OF_A_CHANGE;
  if (changes?.total && (changes.document || run.extras?.diff))
    tell(recordLines(changes, rows, `agent show ${requestId} --changes`).join('\n'));
  tellNeededInput(run.extras?.needs_input);
  if (verdict.alarm) tell(`\n!!! ${verdict.alarm}`);
  process.exitCode = run.status === 'ok' ? EXIT.done : EXIT.failed;
};

export const tellNotes = ({ labels, notes, run }: Result): void => {
  if (labels.practice) tell('This came from the practice host, not from Revit.');
  for (const note of notes) tell(note);
  for (const warning of run.warnings) tell(`Warning: ${warning}`);
  for (const failure of run.failures) tell(`Revit: ${describeFailure(failure)}`);
};

const tellNeededInput = (need: unknown): void => {
  if (!isJsonObject(need)) return;
  const example = stringifyJson({ [String(need.input)]: '…' });
  tell(`The command asks: ${need.prompt ?? need.input}. Run it again with ${example} in --inputs.`);
  if (need.problem) tell(String(need.problem));
  if (need.options) tell(`The options: ${stringifyJson(need.options)}`);
};

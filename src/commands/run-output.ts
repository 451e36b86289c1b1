import { type RunResponse, readRunResponse } from '../records/run-response.ts';
import { redact } from '../requests/gate.ts';
import type { Answer } from '../requests/request.ts';
import { alarmOf } from '../requests/verdict.ts';
import { EXIT, printJson, tell } from './output.ts';

/** Prints a run's whole response, says on stderr what a person must not miss, and sets the exit code. */
export const printRun = async (answer: Answer, script: string): Promise<void> => {
  const { requestId, host, joined, recovered } = answer;
  const response = redact(answer.response);
  const run = readRunResponse(response);
  const hint = await hintOf(run, script);
  const alarm = alarmOf({ status: run.status ?? '', decision: run.decision, errorType: run.error?.type });
  printJson({
    alarm,
    ...response,
    request_id: requestId,
    ...(host?.practice && { practice: true }),
    joined,
    recovered,
    hint,
  });

  if (host?.practice) tell('This came from the practice host, not from Revit.');
  if (joined) tell(`This repeats ${requestId}, so it did not run again. Add --run-again to force it.`);
  if (run.decision === 'no_changes' && run.mode !== 'query' && run.warnings.length === 0)
    tell('Nothing changed in the model.');
  if (run.error) tell(`${run.error.type}: ${run.error.message}`);
  if (hint) tell(`Hint: ${hint}`);
  for (const warning of run.warnings) tell(`Warning: ${warning}`);
  if (alarm) tell(`\n!!! ${alarm}`);
  process.exitCode = run.status === 'ok' ? EXIT.done : EXIT.failed;
};

const hintOf = async ({ error, engine }: RunResponse, script: string): Promise<string | undefined> =>
  error && (await import('../knowledge/hints.ts')).hintFor({ error, engine, script });

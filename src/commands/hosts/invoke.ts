import { Failure } from '../../platform/errors.ts';
import type { Caller } from '../../requests/job.ts';
import type { Result } from '../../requests/result.ts';
import { saveAttachment } from '../../routing/attachments.ts';
import { invokeHostTool, type Round } from '../../routing/invoke.ts';
import { asksForInput, binaryOf, blocksOf, questionsOf, resultText } from '../../routing/result.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption } from '../input.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { tellNotes } from '../run-output.ts';
import { answerForms } from './forms.ts';

type Options = { args?: string; answers?: string; timeout?: number; runAgain?: boolean; json?: boolean };

export const invoke = async (id: string, options: Options): Promise<void> => {
  const { timeout: timeoutS, runAgain } = options;
  const invocation = { id, arguments: await readJsonOption('--args', options.args), timeoutS, runAgain };
  const given = options.answers === undefined ? undefined : await readJsonOption('--answers', options.answers);
  let round: Round = await cancellably((caller) => invokeHostTool(caller, invocation, askAtCommandLine));
  while (round.resume) {
    const { result, resume } = round;
    const responses = await answerForms(questionsOf(result.response), given);
    if (!responses) break;
    round = await cancellably((caller) => resume(caller, responses));
  }
  printResult(round.result, options);
};

/** Unlike pyRevit's, these hosts can be told of a cancellation, so Ctrl+C tells them before it ends the command. */
const cancellably = (work: (caller: Caller) => Promise<Round>): Promise<Round> => {
  const cancellation = new AbortController();
  const cancel = (): void => cancellation.abort();
  process.once('SIGINT', cancel);
  return asCommandLine('invoke_host_tool', (caller) => work({ ...caller, signal: cancellation.signal })).finally(() =>
    process.off('SIGINT', cancel),
  );
};

const printResult = (result: Result, { json }: Options): void => {
  const { requestId, response, labels } = result;
  if (asksForInput(response)) {
    throw new Failure(
      'input_required',
      `The tool stopped in ${requestId} to ask for input. Run it in a terminal, or give the fields with --answers. It asks: ${resultText(response)}`,
      { questions: questionsOf(response) },
    );
  }
  const status = response.isError ? 'error' : 'ok';
  if (json) printJson({ status, request_id: requestId, ...labels, ...response });
  else {
    const files = blocksOf(response).flatMap((block, position) => {
      const binary = binaryOf(block);
      return binary ? `${binary.mimeType}: ${saveAttachment(requestId, position, binary)}` : [];
    });
    print([resultText(response), ...files].filter(Boolean).join('\n'));
    tell(`Request ${requestId}: ${status}.`);
  }
  tellNotes(result);
  if (response.isError) process.exitCode = EXIT.failed;
};

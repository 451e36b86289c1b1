import { Failure } from '../../platform/errors.ts';
import { redact } from '../../requests/gate.ts';
import { markDelivered } from '../../requests/repeats.ts';
import type { Answer, Caller } from '../../requests/request.ts';
import { saveAttachment } from '../../routing/attachments.ts';
import { invokeHostTool, type Round } from '../../routing/invoke.ts';
import { asksForInput, binaryOf, blocksOf, questionsOf, resultText } from '../../routing/result.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption } from '../input.ts';
import { EXIT, print, printJson, tell } from '../output.ts';
import { answerForms } from './forms.ts';

type Options = { args?: string; answers?: string; timeout?: number; runAgain?: boolean; json?: boolean };

export const invoke = async (id: string, options: Options): Promise<void> => {
  const { timeout: timeoutS, runAgain } = options;
  const invocation = { id, arguments: await readJsonOption('--args', options.args), timeoutS, runAgain };
  const given = options.answers === undefined ? undefined : await readJsonOption('--answers', options.answers);
  let round: Round = await cancellably((caller) => invokeHostTool(caller, invocation, askAtCommandLine));
  while (round.resume) {
    const { answer, resume } = round;
    markDelivered(answer.requestId);
    const responses = await answerForms(redact(questionsOf(answer.response)), given);
    if (!responses) break;
    round = await cancellably((caller) => resume(caller, responses));
  }
  printAnswer(round.answer, options);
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

const printAnswer = ({ requestId, host, joined, ...answer }: Answer, { json }: Options): void => {
  const response = redact(answer.response);
  if (asksForInput(response)) {
    throw new Failure(
      'input_required',
      `The tool stopped in ${requestId} to ask for input. Run it in a terminal, or give the fields with --answers. It asks: ${resultText(response)}`,
      { questions: questionsOf(response) },
    );
  }
  const status = response.isError ? 'error' : 'ok';
  if (json) printJson({ status, request_id: requestId, practice: host?.practice || undefined, joined, ...response });
  else {
    const files = blocksOf(response).flatMap((block, position) => {
      const binary = binaryOf(block);
      return binary ? `${binary.mimeType}: ${saveAttachment(requestId, position, binary)}` : [];
    });
    print([resultText(response), ...files].filter(Boolean).join('\n'));
    tell(`Request ${requestId}: ${status}.`);
  }
  if (host?.practice) tell('This came from the practice host, not from Revit.');
  else if (response.isError) tell('The tool failed. Its host rolls nothing back, so what it changed first may remain.');
  if (joined) tell(`This repeats ${requestId}, so it did not run again. Add --run-again to force it.`);
  if (response.isError) process.exitCode = EXIT.failed;
};

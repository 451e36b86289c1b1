import { isJsonObject, stringifyJson } from '../platform/json.ts';
import { diffLines, readDiff } from '../records/run-diff.ts';
import { readRunResponse } from '../records/run-response.ts';
import { redact } from '../requests/gate.ts';
import type { Answer } from '../requests/request.ts';
import { tell } from './output.ts';

/** Says on stderr, in words, what a wrapped run reported beside its result. */
export const tellExtras = ({ response }: Answer): void => {
  const run = readRunResponse(redact(response));
  const diff = readDiff(run);
  if (diff) tell(diffLines(diff).join('\n'));
  const need = run.extras?.needs_input;
  if (!isJsonObject(need)) return;
  const example = stringifyJson({ [String(need.input)]: '…' });
  tell(`Nothing was kept. The command asks: ${need.prompt ?? need.input}. Run it again with ${example} in --inputs.`);
  if (need.problem) tell(String(need.problem));
  if (need.options) tell(`The options: ${stringifyJson(need.options)}`);
};

import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { readIfPresent } from '../platform/files.ts';
import { parsePythonJson, stringifyJson } from '../platform/json.ts';
import { redact } from '../settings/redact.ts';
import type { RunResponse } from './run-response.ts';

/** A run's whole result as JSON text. An oversized one comes from `result.json` as it is, bare NaN included. */
const resultText = (response: RunResponse): string => {
  if (!response.result_truncated) return stringifyJson(response.result ?? null);
  const file = response.result_path ?? path.join(response.run_dir ?? '', 'result.json');
  const text = path.basename(file) === 'result.json' ? readIfPresent(file) : undefined;
  if (text !== undefined) return text;
  throw new Failure('result_gone', `The result was too large to send, and ${file} is gone. Run a query for it again.`);
};

/** The same, as it may be shown. A response is redacted on the road, but a result that stayed in its file is not. */
export const shownResultText = (response: RunResponse): string =>
  response.result_truncated ? redact(resultText(response)) : resultText(response);

export const resultValue = (response: RunResponse): unknown =>
  response.result_truncated ? parsePythonJson(resultText(response)) : (response.result ?? null);

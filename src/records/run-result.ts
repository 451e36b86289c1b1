import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { readIfPresent } from '../platform/files.ts';
import { isJsonObject, type JsonObject, parsePythonJson, stringifyJson } from '../platform/json.ts';
import { type RunResponse, readRunResponse } from './run-response.ts';

/** A run's whole result as JSON text. An oversized one comes from `result.json` as it is, bare NaN included. */
export const resultText = (response: RunResponse): string => {
  if (!response.result_truncated) return stringifyJson(response.result ?? null);
  const file = response.result_path ?? path.join(response.run_dir ?? '', 'result.json');
  const text = path.basename(file) === 'result.json' ? readIfPresent(file) : undefined;
  if (text !== undefined) return text;
  throw new Failure('result_gone', `The result was too large to send, and ${file} is gone. Run a query for it again.`);
};

export const resultValue = (response: RunResponse): unknown =>
  response.result_truncated ? parsePythonJson(resultText(response)) : (response.result ?? null);

/**
 * Our wrapper scripts return `{pyrevit_tui: <extras>, result: <the user's result>}`. This gives the response the shape
 * of a plain run, with the extras beside it.
 */
export const unwrapResponse = (raw: JsonObject): JsonObject => {
  let envelope: unknown;
  try {
    envelope = resultValue(readRunResponse(raw));
  } catch {
    return raw;
  }
  if (!isJsonObject(envelope) || !isJsonObject(envelope.pyrevit_tui)) return raw;
  const result = envelope.result ?? null;
  return { ...raw, result, result_truncated: false, result_path: undefined, extras: envelope.pyrevit_tui };
};

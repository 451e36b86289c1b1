import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { readIfPresent } from '../platform/files.ts';
import { isJsonObject, type JsonObject, parsePythonJson, stringifyJson } from '../platform/json.ts';
import { redact } from '../settings/redact.ts';
import { type RunResponse, readRunResponse } from './run-response.ts';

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

/**
 * Our wrapper scripts return `{pyrevit_tui: <extras, as JSON text>, result: <the user's result>}`. This gives the
 * response the shape of a plain run, with the extras beside it.
 */
export const unwrapResponse = (raw: JsonObject): JsonObject => {
  try {
    return openEnvelope(unwrapError(raw));
  } catch {
    return raw;
  }
};

// A frame is a line that names a file, and the lines of source that are indented under it.
const FRAME = String.raw`, line \d+.*\n(?: {4}.*\n)*`;
const ENTRY_FRAME = String.raw`  File "<agent-script>"${FRAME}(?=  File "<pyrevit-tui>", line \d+, in main\b)`;
const WRAPPER_FRAMES = new RegExp(`${ENTRY_FRAME}|  File "<pyrevit-tui>"${FRAME}`, 'g');

const unwrapError = (raw: JsonObject): JsonObject => {
  const { error } = readRunResponse(raw);
  if (!error) return raw;
  if (error.type === 'InputRequired' && error.message.startsWith('{')) {
    const needs_input = parsePythonJson(error.message.split('\n', 1).join());
    return { ...raw, status: 'needs_input', error: null, extras: { needs_input } };
  }
  const traceback = error.traceback?.replaceAll('\r\n', '\n').replace(WRAPPER_FRAMES, '') ?? null;
  return { ...raw, error: { ...error, traceback } };
};

const openEnvelope = (raw: JsonObject): JsonObject => {
  const envelope = resultValue(readRunResponse(raw));
  if (!isJsonObject(envelope) || typeof envelope.pyrevit_tui !== 'string') return raw;
  const reported = parsePythonJson(envelope.pyrevit_tui);
  const { changes, ...extras } = isJsonObject(reported) ? reported : {};
  const result = envelope.result ?? null;
  const plain = { ...raw, result, result_truncated: false, result_path: undefined, extras };
  return isJsonObject(changes) ? { ...plain, ...withChanges(raw, changes) } : plain;
};

/** To read the earlier values the wrapper rolls back, and the host counts that too. So the wrapper's count holds. */
const withChanges = ({ changes: counted, decision }: JsonObject, changes: JsonObject): JsonObject => {
  const hasChanges = [changes.added_count, changes.modified_count, changes.deleted_count].some(Boolean);
  return {
    changes: { ...changes, other_documents: isJsonObject(counted) ? counted.other_documents : undefined },
    decision: decision === 'no_changes' && hasChanges ? 'rolled_back' : decision,
  };
};

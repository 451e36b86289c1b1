// Gives the response to a framed run the shape that the plain script's would have, with the frame's `extras` beside it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { writeAtomic } from '../platform/atomic.ts';
import { isJsonObject, type JsonObject, parsePythonJson, stringifyJson } from '../platform/json.ts';
import { readRunResponse } from '../records/run-response.ts';
import { resultValue } from '../records/run-result.ts';
import { callersError, callersLines, TRACEBACK, withCallersTracebacks } from './tracebacks.ts';

const MARK = 'pyrevit-tui:';
const ANNOUNCEMENT = /^pyrevit-tui:(\{.*\})\r?\n/;
const MAX_INLINE = 262_144;

/** With these the frame ends a run before the script's first line. */
const REFUSALS = ['document_changed', 'ambiguous_document', 'preview_unsafe', 'command_not_loaded'];

const MISSING = {
  type: 'frame_unavailable',
  message:
    "Revit cannot read the folder `frame` in pyrevit-tui's own folder, so nothing ran. Set PYREVIT_TUI_HOME to a folder that Revit can read.",
};

/** `isWhole` gives even a large result inline, as runs with a feature have always had it. */
export const unpackResponse = (raw: JsonObject, isWhole: boolean = false): JsonObject =>
  [readOutput, readError, readResult, readWorkshared].reduce((response, read) => {
    try {
      return read(response, isWhole);
    } catch {
      // One damaged part must not hide the others.
      return response;
    }
  }, raw);

const unpack = (text: string): unknown => parsePythonJson(text.replaceAll("'", '"').replaceAll('`', '\\'));

const withExtras = (response: JsonObject, more: unknown): JsonObject => {
  if (!isJsonObject(more) || Object.keys(more).length === 0) return response;
  return { ...response, extras: { ...(isJsonObject(response.extras) && response.extras), ...more } };
};

const readOutput = (raw: JsonObject): JsonObject => {
  if (typeof raw.output !== 'string') return raw;
  const [line, facts] = raw.output.match(ANNOUNCEMENT) ?? [];
  if (!line || !facts) return { ...raw, output: callersLines(raw.output) };
  return readOutput(withExtras({ ...raw, output: raw.output.slice(line.length) }, unpack(facts)));
};

const readError = (raw: JsonObject): JsonObject => {
  const { error } = readRunResponse(raw);
  if (!error) return raw;
  if (error.type === 'InputRequired' && error.message.startsWith('{')) {
    const needs_input = parsePythonJson(error.message.split('\n', 1).join());
    return withExtras({ ...raw, status: 'needs_input', error: null }, { needs_input });
  }
  const { isOurs, ...told } = callersError(error);
  const isMissing = isOurs && /^No module named '?pyrevit_tui_/.test(error.message);
  const wasRefused = (isMissing || (isOurs && REFUSALS.includes(error.type))) && raw.decision !== 'rollback_incomplete';
  return {
    ...raw,
    error: { ...error, ...told, ...(isMissing && MISSING) },
    ...(wasRefused && { status: 'not_run', decision: 'not_run' }),
  };
};

const readResult = (raw: JsonObject, isWhole: boolean): JsonObject => {
  const opened = openEnvelope(resultValue(readRunResponse(raw)));
  if (!Array.isArray(opened) || !isJsonObject(opened[1])) return raw;
  const { changes, ...extras } = opened[1];
  const counted = isJsonObject(changes) && withChanges(raw, changes);
  return withExtras({ ...raw, ...placeResult(isWhole ? {} : raw, opened[0] ?? null), ...counted }, extras);
};

/** The result and the extras. Version 0.1.0 stored them as an object. */
const openEnvelope = (envelope: unknown): unknown => {
  if (typeof envelope === 'string') {
    const opened = envelope.startsWith(MARK) && unpack(envelope.slice(MARK.length));
    return envelope.includes(TRACEBACK) ? withCallersTracebacks(opened) : opened;
  }
  if (!isJsonObject(envelope) || typeof envelope.pyrevit_tui !== 'string') return undefined;
  return [envelope.result, parsePythonJson(envelope.pyrevit_tui)];
};

/** The host's `result.json` holds the packed text, so a large result gets a plain copy, which goes when the run does. */
const placeResult = ({ result_truncated, result_path }: JsonObject, result: unknown): JsonObject => {
  const inline = { result, result_truncated: false, result_path: undefined };
  if (!result_truncated || typeof result_path !== 'string') return inline;
  const file = path.join(path.dirname(result_path), 'pyrevit-tui', 'result.json');
  try {
    if (!existsSync(file)) {
      const text = stringifyJson(result);
      if (text.length <= MAX_INLINE) return inline;
      writeAtomic(file, text, { fsync: false });
    }
    return { result: null, result_path: file };
  } catch {
    return inline;
  }
};

/** A workshared model matters only to a refusal, or where something was rolled back. */
const readWorkshared = (raw: JsonObject): JsonObject => {
  if (!isJsonObject(raw.extras) || !raw.extras.workshared || raw.status === 'not_run') return raw;
  const { workshared: _, ...extras } = raw.extras;
  const { changes, decision } = readRunResponse(raw);
  const isInDoubt = decision !== 'committed' && (!changes || hasChanges(changes) || changes.other_documents.length > 0);
  return withExtras(
    { ...raw, extras: undefined },
    { ...extras, ...(isInDoubt && { rollback: { outcome: 'unchecked' } }) },
  );
};

const hasChanges = (changes: JsonObject): boolean =>
  [changes.added_count, changes.modified_count, changes.deleted_count].some(Boolean);

/** To read the earlier values the diff rolls back, and the host counts that too. So the frame's count holds. */
const withChanges = ({ changes: counted, decision }: JsonObject, changes: JsonObject): JsonObject => ({
  changes: { ...changes, other_documents: isJsonObject(counted) ? counted.other_documents : undefined },
  decision: decision === 'no_changes' && hasChanges(changes) ? 'rolled_back' : decision,
});

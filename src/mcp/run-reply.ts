import { discoverHosts } from '../pipe/instances.ts';
import { asFailure } from '../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../platform/json.ts';
import { type RunResponse, readRunResponse } from '../records/run-response.ts';
import { resultText } from '../records/run-result.ts';
import { redact } from '../requests/gate.ts';
import { callHost, type Run, runScript } from '../requests/host-calls.ts';
import type { Answer } from '../requests/request.ts';
import { alarmOf } from '../requests/verdict.ts';
import { MAX_REPLY_CHARACTERS, pageOf, sizeOf } from './pages.ts';
import type { Address } from './session.ts';
import type { Reply, ToolCall } from './tool.ts';

const MAX_ITEMS = 20;
const MAX_OUTPUT = 8000;
const MAX_ERROR_TEXT = 3000;
const PAGE_OVERHEAD = 400;
// Small, since the agent often needs only to see that the result is large, and to ask for less.
const FIRST_PAGE_ROOM = 8000;

/** Runs a script for a tool, on the host and document that the session binds it to, and replies compactly. */
export const runForAgent = async (call: ToolCall, address: Address, run: Run): Promise<Reply> =>
  runReply(
    call,
    await runScript(call.caller, call.session.aim(address, run.mode), run),
    run.wraps?.script ?? run.script,
  );

/** The compact reply to a run. `more` adds members of the tool's own. */
export const runReply = async (
  call: ToolCall,
  answer: Answer,
  script: string,
  more: JsonObject = {},
): Promise<Reply> => {
  const response = readRunResponse(redact(answer.response));
  const hint = await hintFor(call, answer, response, script);
  return { json: compactRun(answer, response, { hint, more }), isError: response.status === 'error', shows: answer };
};

/** What an agent needs of a run, within the size of one reply. `get_run` has the rest. */
export const compactRun = (
  answer: Answer,
  response: RunResponse,
  { hint, more }: { hint?: string; more?: JsonObject },
): JsonObject => {
  const { status = '', run_id, error, mode, decision, approval, output, engine } = response;
  const alarm = alarmOf({ status, decision, errorType: error?.type });
  const head = {
    alarm,
    status,
    run_id,
    request_id: answer.requestId,
    ...labelsOf(answer),
    document: typeof response.document === 'string' ? response.document : answer.document?.title,
    error: error && {
      type: error.type,
      message: shorten(error.message),
      traceback: shorten(error.traceback) || undefined,
      hint,
    },
    since_last_call: response.since_last_call,
    decision: mode === 'query' && !alarm ? undefined : decision,
    approval,
    note:
      decision === 'no_changes' && mode !== 'query' && response.warnings.length === 0
        ? 'Nothing changed in the model.'
        : undefined,
  };
  const tail = {
    ...response.extras,
    output: output.slice(0, MAX_OUTPUT) || undefined,
    output_truncated: output.length > MAX_OUTPUT || response.output_truncated || undefined,
    output_note: output.length > MAX_OUTPUT ? 'get_run with part "output" has the rest.' : undefined,
    changes: compactChanges(response),
    ...capped('warnings', response.warnings),
    ...capped(
      'failures',
      response.failures.map(({ element_ids, ...failure }) => ({ ...failure, ...capped('element_ids', element_ids) })),
    ),
    ...capped('dialogs', response.dialogs),
    ...capped('blocked', response.blocked),
    ...capped('unclosed_documents', response.unclosed_documents),
    ...capped('exports', response.exports),
    rollback_failure: response.rollback_failure ?? undefined,
    engine: engine?.implementation && `${engine.implementation} ${engine.python ?? ''}`.trim(),
    elapsed_ms: response.elapsed_ms,
    reckless: response.reckless,
    ...more,
  };
  return {
    ...head,
    ...resultWithin(response, MAX_REPLY_CHARACTERS - sizeOf(head) - sizeOf(tail) - PAGE_OVERHEAD),
    ...tail,
  };
};

/** What any reply must say of where its answer came from. */
export const labelsOf = ({ host, response, joined, recovered }: Answer): JsonObject => ({
  ...((host?.practice || response.practice === true) && { practice: true, source: 'practice host, not Revit' }),
  ...(joined && {
    joined: true,
    joined_note: 'This repeated an earlier call and did not run again. run_again: true forces it.',
  }),
  recovered,
});

/** The whole result as text, as an agent may see it. */
export const shownResultText = (response: RunResponse): string =>
  response.result_truncated ? redact(resultText(response)) : stringifyJson(response.result ?? null);

const resultWithin = (response: RunResponse, room: number): JsonObject => {
  if (response.result == null && !response.result_truncated) return {};
  try {
    const text = shownResultText(response);
    if (!response.result_truncated && text.length <= room) return { result: response.result };
    return {
      result_truncated: true,
      result_note:
        'Too large for one reply. Return less, or page the JSON text with get_run(run_id, offset: next_offset).',
      result_page: pageOf(text, Math.max(100, Math.min(room, FIRST_PAGE_ROOM))),
    };
  } catch (error) {
    return { result_truncated: true, result_note: asFailure(error).message };
  }
};

const compactChanges = ({ changes }: RunResponse): JsonObject | undefined => {
  if (!changes) return undefined;
  const { added_count, modified_count, deleted_count, by_category, added, other_documents } = changes;
  if (added_count + modified_count + deleted_count + other_documents.length === 0) return undefined;
  return {
    added_count,
    modified_count,
    deleted_count,
    by_category: Object.keys(by_category).length > 0 ? by_category : undefined,
    added_ids: added.length > 0 ? added.slice(0, MAX_ITEMS).map(({ id }) => id) : undefined,
    ...capped('other_documents', other_documents),
    details: modified_count + deleted_count > 0 || added_count > MAX_ITEMS ? 'get_run lists the elements' : undefined,
  };
};

const capped = (name: string, items: unknown): JsonObject => {
  if (!Array.isArray(items) || items.length === 0) return {};
  return items.length > MAX_ITEMS
    ? { [name]: items.slice(0, MAX_ITEMS), [`${name}_total`]: items.length }
    : { [name]: items };
};

/** The start of a message matters most, and the end of a traceback. */
const shorten = (text: string = ''): string =>
  text.length > MAX_ERROR_TEXT ? `${text.slice(0, MAX_ERROR_TEXT / 2)} … ${text.slice(-MAX_ERROR_TEXT / 2)}` : text;

const hintFor = async (
  call: ToolCall,
  answer: Answer,
  { error, engine }: RunResponse,
  script: string,
): Promise<string | undefined> => {
  if (!error) return undefined;
  const { refinedHintFor } = await import('../knowledge/hints/refine.ts');
  const host = (await discoverHosts()).find(({ tag }) => tag === answer.host?.tag);
  const lookupApi = async (name: string): Promise<JsonObject> =>
    host ? (await callHost(call.caller, { host }, 'lookup_api', { name }, { glance: true })).response : {};
  return refinedHintFor(
    { error, engine, script },
    { lookupApi, clonePath: host?.instance.clone_path, year: host?.version },
  );
};

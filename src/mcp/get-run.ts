import { Failure } from '../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../platform/json.ts';
import { shownResultText } from '../records/run-result.ts';
import { collect } from '../requests/collect.ts';
import { detailsOf, summaryOf } from '../requests/details.ts';
import { type Entry, isOpen } from '../requests/entry.ts';
import { listHistory } from '../requests/filter.ts';
import { kindOf } from '../requests/kinds.ts';
import { findEntry } from '../requests/lookup.ts';
import { resultOf } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { resultText } from '../routing/result.ts';
import { inTime, outlivedCalls, runningReply, within } from './long-calls.ts';
import { methodReply } from './method-reply.ts';
import { KEPT_REPLY, MAX_REPLY_CHARACTERS, pageOf, sizeOf } from './pages.ts';
import { routedReply } from './routed-reply.ts';
import { runReply } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

type Part = 'result' | 'output' | 'script' | 'response';
type Paging = { part?: Part; offset?: number; length?: number };
type Asked = Omit<Paging, 'part'> & {
  part?: Part | 'changes';
  run_id?: string;
  wait_s?: number;
  save_as?: string;
  element?: number | bigint;
};

const RECENT_RUNS = 20;
const MAX_SCRIPT = 4000;
const PAGE_ROOM = MAX_REPLY_CHARACTERS - 500;
const FINISHING_S = 5;
const KEEP_TEXT_MS = 60_000;

export const getRun = async (
  { run_id, wait_s = 0, save_as, element, part, ...range }: Asked,
  call: ToolCall,
): Promise<Reply> => {
  if (save_as && !run_id?.trim()) throw new Failure('invalid_params', 'save_as needs the run_id whose result to save.');
  if (element !== undefined) return (await import('./change-replies.ts')).elementReply(element);
  if (!run_id?.trim()) return { json: { runs: (await listHistory({}, RECENT_RUNS)).map(briefOf) } };
  if (call.mcp.mcpReq.requestState()) {
    const resumed = await resumeCollected(call);
    if (resumed) return resumed;
  }
  const found = await findEntry(run_id);
  call.caller.onSubmit?.(found.id);
  const waitMs = Math.min(wait_s, call.waitLimitS) * 1000;
  const entry = await collect(found, { waitMs, signal: call.mcp.mcpReq.signal });
  if (save_as && !isOpen(entry))
    return (await import('./spreadsheet-replies.ts')).runToFile(call, entry, save_as, part === 'changes');
  if (part === 'changes') return (await import('./change-replies.ts')).changesReply(entry, range);
  const paging = part ? { part, ...range } : range;
  const wantsPage = Object.keys(paging).length > 0 || entry.method === KEPT_REPLY;
  const paged = wantsPage && (await pageReply(call, entry, paging));
  if (paged) return paged;
  const result = await resultOf(call.caller, entry);
  if (!result) return unansweredReply(entry);

  const outlived = outlivedCalls.get(entry.id);
  const ended =
    outlived &&
    (await within(
      FINISHING_S,
      outlived.then((reply) => ({ reply })),
    ));
  // A call can go on after its request, as an import does after its plan.
  if (outlived && !ended) return runningReply(entry.id);
  const reply = ended?.reply;
  if (!reply) return recordReply(result);
  outlivedCalls.delete(entry.id);
  return 'json' in reply && kindOf(entry).isRun
    ? { ...reply, json: Object.assign({}, reply.json, { outcome: entry.outcome }) }
    : reply;
};

/** A routed call that was collected here may have ended in a question, whose answers then come here too. */
const resumeCollected = async (call: ToolCall): Promise<Reply | undefined> => {
  const { resumeRouted } = await import('./routed-calls.ts');
  let requestId = '';
  const onSubmit = (id: string): void => {
    requestId = id;
    call.caller.onSubmit?.(id);
  };
  const work = resumeRouted({ ...call, caller: { ...call.caller, onSubmit } });
  return work && ((await inTime(call.waitLimitS, work, () => requestId)) ?? runningReply(requestId));
};

const briefOf = (entry: Entry): JsonObject => {
  const { alarm, request_id, run_id, outcome, status, decision, error_type, mode, title, client, submitted, practice } =
    summaryOf(entry);
  return { alarm, request_id, run_id, outcome, status, decision, error_type, mode, title, client, submitted, practice };
};

const unansweredReply = async (entry: Entry): Promise<Reply> => {
  const { outcome, safe_to_resend, verdict, damaged, error, output_so_far } = await detailsOf(entry);
  const status = isOpen(entry) ? 'running' : (entry.digest?.status ?? outcome);
  const note = entry.digest && 'Its data is past the time for which it is kept.';
  const cause = isOpen(entry) ? undefined : error?.message;
  return {
    json: {
      ...briefOf(entry),
      safe_to_resend,
      verdict,
      damaged,
      status,
      waiting: entry.waiting,
      cause,
      note,
      output_so_far: output_so_far?.slice(-MAX_SCRIPT),
    },
  };
};

const recordReply = async (result: Result): Promise<Reply> => {
  const { entry, run, response } = result;
  const { request_id, outcome, safe_to_resend, verdict, damaged, script, request, error } = await detailsOf(entry);
  if (error && entry.failure) return { json: { ...error, request_id, verdict }, isError: true };
  if (isRouted(entry)) return routedReply(result, { outcome, safe_to_resend });
  if (!kindOf(entry).isRun) {
    const { json, image } = methodReply(result, request ?? {});
    return { json: { ...json, request_id, outcome }, image };
  }
  const more = {
    ...{
      request_id,
      outcome,
      safe_to_resend,
      verdict,
      damaged,
      mode: run.mode,
      title: run.title,
      decision: run.decision,
    },
    script: script?.slice(0, MAX_SCRIPT),
    script_truncated: (script?.length ?? 0) > MAX_SCRIPT || undefined,
  };
  const whole = runReply(result, { ...more, changes: response.changes });
  return sizeOf(whole.json) <= MAX_REPLY_CHARACTERS ? whole : runReply(result, more);
};

// Pages are read one after another, so the text that they come from is kept for a while.
let lastPaged: { key: string; text: string; head: JsonObject } | undefined;

const pageReply = async (
  call: ToolCall,
  entry: Entry,
  { part = 'result', offset, length }: Paging,
): Promise<Reply | undefined> => {
  const key = `${entry.id} ${part}`;
  if (lastPaged?.key !== key) {
    const result = await resultOf(call.caller, entry);
    if (!result) return undefined;
    const { verdict, labels } = result;
    const head = {
      alarm: verdict.alarm,
      status: entry.digest?.status,
      request_id: entry.requestId,
      run_id: entry.runId,
      ...labels,
    };
    lastPaged = { key, text: await textOf(result, part), head };
    setTimeout(() => {
      lastPaged = undefined;
    }, KEEP_TEXT_MS).unref();
  }
  return { json: { ...lastPaged.head, [`${part}_page`]: pageOf(lastPaged.text, PAGE_ROOM, offset, length) } };
};

const textOf = async ({ entry, response, run }: Result, part: Part): Promise<string> => {
  if (entry.method === KEPT_REPLY) return String(response.text ?? '');
  if (part === 'script') return (await detailsOf(entry)).script ?? '';
  if (part !== 'response' && isRouted(entry)) return resultText(response);
  if (part === 'response' || !kindOf(entry).isRun) return stringifyJson(response);
  return part === 'output' ? run.output : shownResultText(run);
};

const isRouted = (entry: Entry): boolean => entry.host?.app !== undefined;

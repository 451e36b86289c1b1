import { type JsonObject, stringifyJson } from '../platform/json.ts';
import { readRunResponse } from '../records/run-response.ts';
import { answerWith, collect } from '../requests/collect.ts';
import { type Details, detailsOf, summaryOf } from '../requests/details.ts';
import { type Entry, isOpen } from '../requests/entry.ts';
import { listHistory } from '../requests/filter.ts';
import { redact } from '../requests/gate.ts';
import { findEntry } from '../requests/lookup.ts';
import { isRoutedMethod, resultText } from '../routing/result.ts';
import { keepCall, outlivedCalls, runningReply, within } from './long-calls.ts';
import { methodReply } from './method-reply.ts';
import { KEPT_REPLY, MAX_REPLY_CHARACTERS, pageOf, sizeOf } from './pages.ts';
import { routedReply } from './routed-reply.ts';
import { compactRun, labelsOf, shownResultText } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

type Part = 'result' | 'output' | 'script' | 'response';
type Paging = { part?: Part; offset?: number; length?: number };

const RECENT_RUNS = 20;
const MAX_SCRIPT = 4000;
const PAGE_ROOM = MAX_REPLY_CHARACTERS - 500;
const FINISHING_S = 5;
const KEEP_TEXT_MS = 60_000;

export const getRun = async (
  { run_id, wait_s = 0, ...paging }: Paging & { run_id?: string; wait_s?: number },
  call: ToolCall,
): Promise<Reply> => {
  if (!run_id?.trim()) return { json: { runs: (await listHistory({}, RECENT_RUNS)).map(briefOf) } };
  if (call.mcp.mcpReq.requestState()) {
    const resumed = await resumeCollected(call);
    if (resumed) return resumed;
  }
  const found = await findEntry(run_id);
  // Any client may look, but an answer is delivered only when it reaches the one that asked.
  if (found.client === call.caller.client) call.caller.onSubmit?.(found.id);
  const entry = await collect(found, {
    waitMs: Math.min(wait_s, call.waitLimitS) * 1000,
    signal: call.mcp.mcpReq.signal,
  });
  const wantsPage = Object.keys(paging).length > 0 || entry.method === KEPT_REPLY;
  if (entry.outcome === 'answered' && wantsPage) return pageReply(entry, paging);

  const outlived = entry.outcome === 'answered' && outlivedCalls.get(entry.id);
  const reply = outlived && (await within(FINISHING_S, outlived));
  if (!reply) return recordReply(entry, redact(await detailsOf(entry)));
  outlivedCalls.delete(entry.id);
  return 'json' in reply && entry.method === 'run'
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
  if (!work) return undefined;
  const reply = await within(call.waitLimitS, work);
  if (!reply) keepCall(requestId, work);
  return reply ?? runningReply(requestId);
};

const briefOf = (entry: Entry): JsonObject => {
  const { alarm, request_id, run_id, outcome, status, decision, error_type, mode, title, client, submitted, practice } =
    summaryOf(entry);
  return { alarm, request_id, run_id, outcome, status, decision, error_type, mode, title, client, submitted, practice };
};

const recordReply = (entry: Entry, details: Details): Reply => {
  const { request_id, outcome, safe_to_resend, verdict, damaged, script, response, hint } = details;
  const facts = { request_id, outcome, safe_to_resend, verdict, damaged };
  if (entry.outcome !== 'answered' || !response) {
    const status = isOpen(entry) ? 'running' : (entry.digest?.status ?? outcome);
    const note = entry.digest && 'Its data is past the time for which it is kept.';
    const cause = isOpen(entry) ? undefined : details.error?.message;
    return { json: { ...briefOf(entry), ...facts, status, waiting: entry.waiting, cause, note } };
  }

  const answer = answerWith(entry, response);
  if (isRoutedMethod(entry.method)) return routedReply(answer, { outcome, safe_to_resend });
  if (entry.method !== 'run') {
    const { json, image } = methodReply(entry.method, details.request ?? {}, answer);
    return { json: { ...json, request_id, outcome }, image };
  }
  const run = readRunResponse(response);
  const isCut = (script?.length ?? 0) > MAX_SCRIPT;
  const more = {
    ...facts,
    mode: run.mode,
    title: run.title,
    decision: run.decision,
    script: script?.slice(0, MAX_SCRIPT),
    script_truncated: isCut || undefined,
  };
  const whole = compactRun(answer, run, { hint, more: { ...more, changes: response.changes } });
  return {
    json: sizeOf(whole) <= MAX_REPLY_CHARACTERS ? whole : compactRun(answer, run, { hint, more }),
    isError: run.status === 'error',
  };
};

// Pages are read one after another, so the text that they come from is kept for a while.
const texts = new Map<string, string>();

const pageReply = async (entry: Entry, { part = 'result', offset, length }: Paging): Promise<Reply> => {
  const key = `${entry.id} ${part}`;
  const text = texts.get(key) ?? textOf(entry, redact(await detailsOf(entry)), part);
  if (!texts.has(key)) {
    texts.clear();
    texts.set(key, text);
    setTimeout(() => texts.delete(key), KEEP_TEXT_MS).unref();
  }
  const ids = {
    status: entry.digest?.status,
    request_id: entry.requestId,
    run_id: entry.runId,
    ...labelsOf(answerWith(entry, {})),
  };
  return { json: { ...ids, [`${part}_page`]: pageOf(text, PAGE_ROOM, offset, length) } };
};

const textOf = (entry: Entry, { script, response }: Details, part: Part): string => {
  if (entry.method === KEPT_REPLY) return String(response?.text ?? '');
  if (part === 'script') return script ?? '';
  if (part !== 'response' && isRoutedMethod(entry.method)) return resultText(response ?? {});
  if (part === 'response' || entry.method !== 'run') return stringifyJson(response);
  const run = readRunResponse(response ?? {});
  return part === 'output' ? run.output : shownResultText(run);
};

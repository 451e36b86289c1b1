import type { ChangeRecord } from '../changes/record.ts';
import type { JsonObject } from '../platform/json.ts';
import { isAlive } from '../platform/processes.ts';
import { readRunResponse } from '../records/run-response.ts';
import { redact } from '../settings/redact.ts';
import { changeRecordOf, withDiffFilled } from './change-record.ts';
import type { Entry, Outcome } from './entry.ts';
import { adviceOn } from './hint.ts';
import { readEntry } from './journal.ts';
import { kindOf } from './kinds.ts';
import type { ModelData } from './model-data.ts';
import { progressOf } from './progress.ts';
import { queueAt } from './queue.ts';
import { recordedOf } from './recorded.ts';
import { printedBy } from './recording.ts';
import { readSighting } from './sightings.ts';
import { timelineOf } from './timeline.ts';
import { verdictOf } from './verdict.ts';

/** One line of a list, as `--json` and MCP print it. */
export type Summary = {
  request_id: string | null;
  run_id: string | null;
  outcome: Outcome;
  safe_to_resend: boolean;
  verdict: string;
  title: string;
  client: string;
  method: string;
  submitted: string;
  [field: string]: unknown;
};

/** All that is known of one request: what `agent show --json` prints. */
export type Details = Summary & {
  timeline: { at: string; what: string }[];
  request: JsonObject | null;
  script: string | null;
  response: JsonObject | null;
  /** Why it was refused or lost. A script's own error is in `response`. */
  error?: ModelData['error'];
  hint?: string;
  change_record?: ChangeRecord;
  /** What a script that is still running has printed. */
  output_so_far?: string;
  run_folder?: string;
  /** Files of the run record that cannot be read. */
  damaged?: string[];
};

export const summaryOf = (entry: Entry): Summary => {
  const { sentence, safeToResend, alarm } = verdictOf(entry);
  const { digest } = entry;
  return {
    request_id: entry.requestId ?? null,
    run_id: entry.runId ?? null,
    alarm,
    outcome: entry.outcome,
    safe_to_resend: safeToResend,
    verdict: sentence,
    status: digest?.status,
    decision: digest?.decision,
    error_type: digest?.errorType ?? entry.failure,
    waiting: entry.waiting,
    title: entry.title,
    method: entry.method,
    mode: entry.mode,
    client: entry.client,
    host: entry.host && { pid: entry.host.pid, version: entry.host.version, app: entry.host.app },
    practice: entry.practice || undefined,
    document: typeof entry.document === 'object' ? entry.document.title : entry.document,
    approved_by: entry.approvedBy,
    recovered: entry.recovered,
    undone: entry.undone,
    reverted_by: entry.revertedBy,
    submitted: new Date(entry.at).toISOString(),
    ended: entry.endedAt ? new Date(entry.endedAt).toISOString() : undefined,
  };
};

/** Redacted. */
export const detailsOf = async (entry: Entry): Promise<Details> => {
  const { script, request, response, error, record } = recordedOf(entry);
  const run = readRunResponse((kindOf(entry).isRun && response) || {});
  const changes = changeRecordOf(entry, run);
  return redact({
    ...summaryOf(entry),
    verdict: describeState(entry),
    timeline: timelineOf(entry).map(([at, what]) => ({ at: new Date(at).toISOString(), what })),
    request: request ?? null,
    script: script ?? null,
    response: response ? withDiffFilled(response, changes) : null,
    change_record: changes,
    output_so_far: (!entry.digest && printedBy(entry)) || undefined,
    error,
    hint: (await adviceOn(run, script)).hint,
    run_folder: record?.folder ?? run.run_dir,
    damaged: record?.damaged.length ? record.damaged : undefined,
  });
};

/** The verdict, with how far a batch has come, whom a waiting request is behind, or what Revit says holds it up. */
export const describeState = (entry: Entry): string => {
  const { sentence } = verdictOf(entry);
  if (kindOf(entry).name === 'batch' && !entry.digest) return `${progressOf(entry.id)} ${sentence}`.trim();
  if (entry.practice && entry.host && entry.digest?.decision === 'committed' && !isAlive(entry.host.tag))
    return `${sentence} That practice host has ended since, and its changes with it.`;
  if (entry.outcome !== 'queued' || !entry.host) return sentence;
  if (entry.waiting === 'busy') return `${sentence} ${readSighting(entry.host).trouble?.message ?? ''}`.trim();
  const line = queueAt(entry.host);
  const position = line.indexOf(entry.id);
  const first = entry.waiting === 'turn' && position > 0 && readEntry(line[0] ?? '');
  if (!first) return sentence;
  const others = position > 1 ? ` and ${position - 1} more` : '';
  return `Queued behind "${first.title}" (${first.id}, from ${first.client})${others}. It has not been sent.`;
};

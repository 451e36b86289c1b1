import type { DocumentChoice } from '../pipe/documents.ts';
import type { NoAnswer } from '../platform/errors.ts';
import type { RunRow } from '../records/run-index.ts';
import type { Digest } from '../records/run-response.ts';
import type { HostStamp, JournalEvent } from './events.ts';

export type Outcome = 'queued' | 'running' | 'answered' | NoAnswer;

/** One line of history: a request of ours, or a run that another program sent. */
export type Entry = {
  /** Unique and stable: the request id, or the run id for another program's run. */
  id: string;
  requestId?: string;
  runId?: string;
  /** The run's record, once it has been seen. */
  runFolder?: string;
  at: number;
  endedAt?: number;
  /** The process that sent it. Missing for another program's run. */
  owner?: string;
  client: string;
  tool?: string;
  access?: string;
  method: string;
  title: string;
  mode?: string;
  host?: HostStamp;
  practice: boolean;
  document?: DocumentChoice;
  outcome: Outcome;
  /** What holds it up, while it is `queued` or `running`. */
  waiting?: 'approval' | 'turn' | 'paused' | 'busy' | 'keep_discard';
  /** The type of the last refusal or loss, or of what stopped the job after its answer. A script's own error is in `digest`. */
  failure?: string;
  digest?: Digest;
  /** The latest attempt. */
  sent?: { attempt: number; at: number; startTimeoutS?: number };
  /** Records that belong to attempts which the host refused. */
  refusedRuns?: string[];
  approvedBy?: string;
  glance?: boolean;
  parentId?: string;
  /** Its script went out in the frame, as every run's has since 0.1.0. */
  framed?: boolean;
  /** It had a feature of the frame, such as `state`. */
  wrapped?: boolean;
  timeoutS?: number;
  recovered?: boolean;
  delivered?: boolean;
  /** The frame says that its script has not ended, so Revit is not asking yet. */
  isInScript?: boolean;
  /** Taken out of the practice host's model by Undo. */
  undone?: boolean;
  /** The latest kept revert of it, which may have put back only a part. */
  revertedBy?: string;
  /** That revert put back all that the run is known to have changed. */
  isWhollyReverted?: boolean;
};

/** The entry that one request's events add up to. Undefined when its first line is lost. */
export const foldEvents = (events: JournalEvent[]): Entry | undefined =>
  events.reduce<Entry | undefined>(applyEvent, undefined);

export const applyEvent = (entry: Entry | undefined, event: JournalEvent): Entry | undefined =>
  event.event === 'submitted' ? openEntry(event) : entry && advance(entry, event);

export const openEntry = ({ event: _, ...facts }: JournalEvent & { event: 'submitted' }): Entry => ({
  ...facts,
  requestId: facts.id,
  practice: facts.host?.practice ?? false,
  outcome: 'queued',
});

export const advance = (entry: Entry, event: JournalEvent): Entry => {
  if (event.event === 'delivered' || event.event === 'undelivered')
    return { ...entry, delivered: event.event === 'delivered' };
  if (event.event === 'undone') return { ...entry, undone: true };
  if (event.event === 'reverted') return { ...entry, revertedBy: event.by, isWhollyReverted: event.whole };
  if (event.event === 'fruitless') return { ...entry, failure: event.type };
  // Several processes may settle one request at once. What is known for certain never becomes unknown again.
  if (entry.outcome === 'answered' || (!isUnsettled(entry) && event.event !== 'answered')) return entry;
  switch (event.event) {
    case 'waiting':
      return { ...entry, waiting: event.reason };
    case 'approved':
      return { ...entry, waiting: undefined, approvedBy: event.channel };
    case 'sent': {
      const sent = { attempt: event.attempt, at: event.at, startTimeoutS: event.startTimeoutS };
      const document = event.document ?? entry.document;
      return { ...entry, outcome: 'running', waiting: undefined, failure: undefined, sent, document };
    }
    case 'retrying': {
      const refusedRuns = event.runId ? [...(entry.refusedRuns ?? []), event.runId] : entry.refusedRuns;
      return { ...entry, outcome: 'queued', waiting: 'busy', failure: event.type, refusedRuns };
    }
    case 'failed':
      return { ...end(entry, event.at, event.runId), outcome: event.outcome, failure: event.type };
    case 'answered':
      return {
        ...end(entry, event.at, event.digest.runId),
        outcome: 'answered',
        digest: event.digest,
        recovered: event.recovered,
      };
    default:
      return entry;
  }
};

export const isOpen = ({ outcome }: Entry): boolean => outcome === 'queued' || outcome === 'running';

export const isUnsettled = (entry: Entry): boolean => isOpen(entry) || entry.outcome === 'unknown';

/** A run that is known only from its folder. */
export const entryOfRun = (row: RunRow, practice: boolean): Entry => {
  const wasRefused = row.digest?.status === 'not_run';
  const outcomes = {
    final: wasRefused ? 'not_run' : 'answered',
    damaged: 'unknown',
    running: 'running',
    prompt: 'running',
  } as const;
  return {
    id: row.runId,
    requestId: row.requestId,
    runId: row.runId,
    runFolder: row.folder,
    at: row.startedAt,
    endedAt: row.endedAt,
    client: 'other',
    method: 'run',
    title: row.title ?? '(no title)',
    mode: row.mode,
    practice,
    document: row.document,
    outcome: outcomes[row.state],
    waiting: row.state === 'prompt' ? 'keep_discard' : undefined,
    failure: row.state === 'damaged' ? 'damaged_record' : wasRefused ? row.digest?.errorType : undefined,
    digest: wasRefused ? undefined : row.digest,
  };
};

const end = (entry: Entry, endedAt: number, runId: string | undefined): Entry => ({
  ...entry,
  endedAt,
  runId: runId ?? entry.runId,
  waiting: undefined,
  failure: undefined,
});

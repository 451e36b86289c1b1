import { groupsOf, labelOfGroup } from '../changes/groups.ts';
import { asDiff, type ChangeRecord, excerpts } from '../changes/record.ts';
import { asFailure } from '../platform/errors.ts';
import { groupBy } from '../platform/group-by.ts';
import type { JsonObject } from '../platform/json.ts';
import type { RunResponse } from '../records/run-response.ts';
import { shownResultText } from '../records/run-result.ts';
import type { Address, Run } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { fitting, MAX_REPLY_CHARACTERS, pageOf, sizeOf } from './pages.ts';
import type { Reply, ToolCall } from './tool.ts';

const MAX_ITEMS = 20;
const MAX_GROUPS = 6;
const MAX_VALUE = 200;
const MAX_OUTPUT = 8000;
const MAX_ERROR_TEXT = 3000;
const DIFF_ROOM = 6000;
const SAMPLE_OF_A_KIND = 5;
const PAGE_OVERHEAD = 400;
// Small, since the agent often needs only to see that the result is large, and to ask for less.
const FIRST_PAGE_ROOM = 8000;

export const runForAgent = async ({ caller }: ToolCall, at: Address, run: Run): Promise<Reply> =>
  runReply(await perform(caller, { ...run, kind: 'run', at }));

/** What an agent needs of a run, within the size of one reply. `more` adds members of the tool's own. */
export const runReply = (result: Result, more: JsonObject = {}): { json: JsonObject; isError: boolean } => {
  const { run, verdict, hint } = result;
  const { status = '', run_id, error, mode, decision, approval, output, engine } = run;
  const head = {
    alarm: verdict.alarm,
    status,
    run_id,
    ...provenanceOf(result),
    document: typeof run.document === 'string' ? run.document : result.document?.title,
    error: error && {
      type: error.type,
      message: shorten(error.message),
      traceback: shorten(error.traceback) || undefined,
      hint,
    },
    since_last_call: run.since_last_call,
    decision: mode === 'query' && !verdict.alarm ? undefined : decision,
    approval,
  };
  const tail = {
    ...run.extras,
    ...(run.extras?.diff !== undefined && result.changes && { diff: compactDiff(asDiff(result.changes)) }),
    output: output.slice(0, MAX_OUTPUT) || undefined,
    output_truncated: output.length > MAX_OUTPUT || run.output_truncated || undefined,
    output_note: output.length > MAX_OUTPUT ? 'get_run with part "output" has the rest.' : undefined,
    changes: compactChanges(run, result.changes),
    ...issuesOf(run),
    ...capped('opened_documents', run.opened_documents),
    ...capped('unclosed_documents', run.unclosed_documents),
    ...capped('exports', run.exports),
    rollback_failure: run.rollback_failure ?? undefined,
    engine: engine?.implementation && `${engine.implementation} ${engine.python ?? ''}`.trim(),
    elapsed_ms: run.elapsed_ms,
    reckless: run.reckless,
    ...more,
  };
  const room = MAX_REPLY_CHARACTERS - sizeOf(head) - sizeOf(tail) - PAGE_OVERHEAD;
  return { json: { ...head, ...resultWithin(run, room), ...tail }, isError: status === 'error' };
};

/** What any reply says of its request, and of where its answer came from. */
export const provenanceOf = ({ requestId, labels, notes }: Result): JsonObject => ({
  request_id: requestId,
  ...labels,
  note: notes.join(' ') || undefined,
});

/** What Revit and its host raised during a run. */
export const issuesOf = ({ warnings, failures, dialogs, blocked }: RunResponse): JsonObject => ({
  ...capped('warnings', warnings),
  ...capped(
    'failures',
    failures.map(({ element_ids, ...failure }) => ({ ...failure, ...capped('element_ids', element_ids) })),
  ),
  ...capped('dialogs', dialogs),
  ...capped('blocked', blocked),
});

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

const compactChanges = ({ changes }: RunResponse, record: ChangeRecord | undefined): JsonObject | undefined => {
  if (!changes) return undefined;
  const { added_count, modified_count, deleted_count, by_category, added, other_documents } = changes;
  if (added_count + modified_count + deleted_count + other_documents.length === 0) return undefined;
  return {
    summary: changes.summary,
    added_count,
    modified_count,
    deleted_count,
    by_category: Object.keys(by_category).length > 0 ? by_category : undefined,
    added_ids: added.length > 0 ? added.slice(0, MAX_ITEMS).map(({ id }) => id) : undefined,
    ...capped('added_families', changes.added_families),
    ...capped('other_documents', other_documents),
    ...(record?.document && { recorded: groupsOf(record).slice(0, MAX_GROUPS).map(labelOfGroup) }),
    details: modified_count + deleted_count > 0 || added_count > MAX_ITEMS ? 'get_run with part changes' : undefined,
  };
};

const capped = (name: string, items: unknown): JsonObject => {
  if (!Array.isArray(items) || items.length === 0) return {};
  return items.length > MAX_ITEMS
    ? { [name]: items.slice(0, MAX_ITEMS), [`${name}_total`]: items.length }
    : { [name]: items };
};

/** The start of a message matters most, and the end of a traceback. */
export const shorten = (text: string = ''): string =>
  text.length > MAX_ERROR_TEXT ? `${text.slice(0, MAX_ERROR_TEXT / 2)} … ${text.slice(-MAX_ERROR_TEXT / 2)}` : text;

export const compactDiff = (
  { total, elements: all, note, unavailable }: ChangeRecord,
  whole: string = 'get_run with part changes',
): JsonObject => {
  const fitted = (elements: Element[]): JsonObject[] =>
    fitting(elements.slice(0, DIFF_ROOM / 40).map(compactElement), DIFF_ROOM);
  const first = fitted(all);
  // The fortieth door with a new Mark says nothing new, and would crowd out the one wall that was deleted.
  const elements = first.length === all.length ? first : fitted(sampleOfEachKind(all));
  const isCut = elements.length < all.length || all.some(({ values }) => values.length > MAX_ITEMS);
  return { total, elements, note, unavailable, details: isCut ? `${whole} has all` : undefined };
};

type Element = ChangeRecord['elements'][number];

const compactElement = ({ id, change, touched, category, mark, name, instances, values }: Element): JsonObject => ({
  ...{ id, change, touched, category, mark, name, instances },
  values:
    values.length > 0
      ? values.slice(0, MAX_ITEMS).map((value) => ({ name: value.name, ...excerpts(value, MAX_VALUE) }))
      : undefined,
});

const sampleOfEachKind = (elements: Element[]): Element[] => {
  const kinds = groupBy(elements, ({ change, touched, category, values }) =>
    [change, touched, category, ...values.map(({ name }) => name)].join('\n'),
  );
  return [...kinds.values()].flatMap((alike) => alike.slice(0, SAMPLE_OF_A_KIND));
};

// The whole change record in pages, an element's history, and a revert.

import { type Group, groupsOf, labelOfGroup, type Row } from '../changes/groups.ts';
import { type ChangeRecord, labelOfElement } from '../changes/record.ts';
import { asRecord } from '../changes/revert-plan.ts';
import { outlookJson } from '../changes/revert-report.ts';
import { cautionsOf, describeGiven, elementLines } from '../changes/text.ts';
import type { JsonObject } from '../platform/json.ts';
import { readRunResponse } from '../records/run-response.ts';
import { changeRecordOf } from '../requests/change-record.ts';
import { byDocument, ELEMENT_SCOPE, historyOfElement } from '../requests/element-history.ts';
import type { Entry } from '../requests/entry.ts';
import { findEntry } from '../requests/lookup.ts';
import { recordedOf } from '../requests/recorded.ts';
import { verdictOf } from '../requests/verdict.ts';
import { applyRevert, checkMayRevert, checkRevert } from '../workflows/revert.ts';
import { fitting, MAX_REPLY_CHARACTERS, sizeOf } from './pages.ts';
import { compactDiff, issuesOf, provenanceOf, shorten } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

const ROOM = MAX_REPLY_CHARACTERS - 4000;
const MAX_RUNS = 50;
const MAX_OBSTACLES = 20;
const COLUMNS = ['id', 'element', 'level', 'before', 'after', 'exact_before', 'exact_after'];

/** `offset` and `length` count rows. It answers while Revit still asks, too. */
export const changesReply = (entry: Entry, { offset = 0, length }: { offset?: number; length?: number }): Reply => {
  const { alarm, sentence } = verdictOf(entry);
  const head = { alarm, request_id: entry.requestId, verdict: sentence, practice: entry.practice || undefined };
  const record = changeRecordOf(entry, readRunResponse(recordedOf(entry).response ?? {}));
  if (!record) return { json: { ...head, note: 'No changes are recorded for it.' } };
  return {
    json: { ...head, note: cautionsOf(record).join(' ') || undefined, ...pageOfRecord(record, offset, length) },
  };
};

const pageOfRecord = (record: ChangeRecord, offset: number, length: number = Number.POSITIVE_INFINITY): JsonObject => {
  const all = groupsOf(record).flatMap((group) => group.rows.map((row) => ({ group, row })));
  const groups = new Map<Group, unknown[][]>();
  let [end, room] = [offset, ROOM];
  for (const { group, row } of all.slice(offset, offset + length)) {
    const cells = cellsOf(row, group);
    room -= sizeOf(cells) + 1 + (groups.has(group) ? 0 : sizeOf(labelOfGroup(group)) + 22);
    if (room < 0 && end > offset) break;
    groups
      .set(group, groups.get(group) ?? [])
      .get(group)
      ?.push(cells);
    end++;
  }
  return {
    total_rows: all.length,
    next_offset: end < all.length ? end : null,
    columns: COLUMNS,
    groups: [...groups].map(([group, rows]) => ({ group: labelOfGroup(group), rows })),
  };
};

/** Cells that would say nothing more are left off the end. */
const cellsOf = ({ element, value, remark }: Row, { kind }: Group): unknown[] => {
  const label = element && `${labelOfElement(element)}${value && kind === 'side_effects' ? `, ${value.name}` : ''}`;
  const start = [element?.id, label, element?.level];
  const whole = remark ?? (element && describeGiven(element));
  if (!value) return whole ? [...start, null, shorten(whole)] : start;
  const { before, after, before_exact = before, after_exact = after } = value;
  const exact = before_exact === before && after_exact === after ? [] : [before_exact, after_exact];
  return [...start, before && shorten(before), after && shorten(after), ...exact];
};

export const elementReply = (element: number | bigint): Reply => {
  const changes = historyOfElement(element, {}, MAX_RUNS);
  const grouped = byDocument(changes);
  const documents = grouped.map(([document, ofDocument]) => {
    const runs = ofDocument.map(({ entry, element }) => ({
      request_id: entry.id,
      at: new Date(entry.at).toISOString(),
      ...{ client: entry.client, title: entry.title, outcome: verdictOf(entry).word },
      changes: fitting(elementLines(element).map(shorten), ROOM / 4),
    }));
    const listed = fitting(runs, ROOM / grouped.length);
    const isCut = listed.length < runs.length || changes.length === MAX_RUNS;
    return {
      document,
      element: ofDocument[0] && labelOfElement(ofDocument[0].element),
      runs: listed,
      older_runs_left_out: isCut || undefined,
    };
  });
  return { json: { documents, note: ELEMENT_SCOPE } };
};

export const revertReply = async (
  { caller }: ToolCall,
  { run_id, dry_run, delete_added }: { run_id: string; dry_run?: boolean; delete_added?: boolean },
): Promise<Reply> => {
  if (!dry_run) checkMayRevert(caller);
  const checked = await checkRevert(caller, await findEntry(run_id), { deleteAdded: delete_added });
  const ended = dry_run ? checked : await applyRevert(caller, checked);
  const { run, verdict } = ended.result;
  const fate = ended === checked ? { decision: 'nothing_sent' } : { decision: run.decision, verdict: verdict.sentence };
  const error = run.error && { type: run.error.type, message: shorten(run.error.message) };
  const told = outlookJson(ended.outlook, run.decision === 'committed', MAX_OBSTACLES);
  const { steps } = checked.outlook;
  const diff =
    dry_run && steps.length > 0
      ? compactDiff(asRecord(steps), `pyrevit-tui agent revert ${checked.entry.id} --mode=dry_run`)
      : undefined;
  return {
    json: {
      alarm: verdict.alarm,
      status: run.status,
      ...provenanceOf(ended.result),
      ...fate,
      error,
      ...issuesOf(run),
      ...told,
      diff,
    },
    isError: run.status === 'error',
  };
};

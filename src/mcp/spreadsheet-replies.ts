import { asFailure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { summaryOf } from '../requests/details.ts';
import type { Entry } from '../requests/entry.ts';
import type { Address, Run } from '../requests/job.ts';
import { checkDestination } from '../spreadsheets/destination.ts';
import type { ImportReport } from '../workflows/parameters/report.ts';
import { runAndSave, type SavedRun, saveRun } from '../workflows/save-run.ts';
import { fitting } from './pages.ts';
import { runReply } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

type ExportInput = Address & { categories?: string[]; parameters?: string[]; save_as: string };
type ImportInput = Address & { file: string; apply?: boolean; allow?: ('skip' | 'conflicts' | 'copy')[] };

const EDITS_ROOM = 2500;
const PROBLEMS_ROOM = 16_000;

export const queryToFile = async ({ caller }: ToolCall, at: Address, run: Run, file: string): Promise<Reply> =>
  savedReply(await runAndSave(caller, at, run, checkDestination(file)));

export const runToFile = async (
  { caller }: ToolCall,
  entry: Entry,
  file: string,
  onlyChanges: boolean,
): Promise<Reply> => {
  const saved = await saveRun(caller, entry, checkDestination(file), onlyChanges);
  const { alarm, status, decision, request_id, practice } = summaryOf(entry);
  return { json: { alarm, status, decision, request_id, practice, saved } };
};

export const exportReply = ({ caller }: ToolCall, input: ExportInput): Promise<Reply> =>
  withFailureAsReply(async () => {
    const { categories = [], parameters = [], save_as, ...at } = input;
    const request = { categories, parameters, selection: categories.length === 0, to: checkDestination(save_as) };
    const { exportParameters } = await import('../workflows/parameters/export.ts');
    return savedReply(await exportParameters(caller, at, request));
  });

export const importReply = ({ caller }: ToolCall, { file, apply, allow = [], ...at }: ImportInput): Promise<Reply> =>
  withFailureAsReply(async () => {
    const { importParameters } = await import('../workflows/parameters/import.ts');
    const { result, report } = await importParameters(caller, at, {
      ...{ file, apply, skipProblems: allow.includes('skip') },
      ...{ overwriteConflicts: allow.includes('conflicts'), allowCopy: allow.includes('copy') },
    });
    const { json, isError } = runReply(result, report && compactReport(report));
    return { json, isError: isError || report?.status === 'refused' };
  });

/** `get_run` would tell a thrown failure from the journal, where these calls' queries ended well. */
const withFailureAsReply = (work: () => Promise<Reply>): Promise<Reply> =>
  work().catch((error: unknown) => ({ json: asFailure(error).toJSON(), isError: true }));

const savedReply = ({ result, saved, unsaved }: SavedRun): Reply => {
  const { json, isError } = runReply(result, { saved, save_error: unsaved?.toJSON() });
  return { json, isError: isError || unsaved !== undefined };
};

/** Problems with one cause are told once, with all their cells. */
const compactReport = ({
  status,
  summary,
  edits,
  problems,
  notes,
  edit_count,
  problem_count,
}: ImportReport): JsonObject => {
  const groups = new Map<string, { type: string; cells: string[]; header: string; message: string }>();
  for (const { type, cell, header, message } of problems) {
    const key = `${header} ${message}`;
    groups.set(key, groups.get(key) ?? { type, cells: [], header, message });
    groups.get(key)?.cells.push(cell);
  }
  const all = [...groups.values()].map(({ cells, ...group }) => ({ ...group, cells: cells.slice(0, 100).join(' ') }));
  const shown = fitting(all, PROBLEMS_ROOM);
  const isWhole = shown.length === all.length && [...groups.values()].every(({ cells }) => cells.length <= 100);
  return {
    ...(status !== 'not_kept' && { status }),
    ...{
      summary,
      edit_count,
      edits: status === 'applied' || edit_count === 0 ? undefined : fitting(edits, EDITS_ROOM),
    },
    ...(problem_count > 0 && { problem_count, problems: shown }),
    ...(!isWhole && { problems_note: 'These are the first. The command "pyrevit-tui agent import <file>" lists all.' }),
    ...(notes.length > 0 && { notes }),
  };
};

import { titleOf } from '../../pipe/documents.ts';
import { formatTime } from '../../platform/time.ts';
import { summaryOf } from '../../requests/details.ts';
import type { Entry } from '../../requests/entry.ts';
import { listHistory, matchesFilter } from '../../requests/filter.ts';
import { pruneIfDue } from '../../requests/prune.ts';
import { describeChanges, kindWord, mayHaveChangedModel, verdictOf } from '../../requests/verdict.ts';
import type { FilterOptions } from '../agent.ts';
import { print, printJson, tell } from '../output.ts';
import { formatTable } from '../table.ts';

type Options = FilterOptions & { limit: number; since?: number; element?: string };

const HEADER = ['TIME', 'REQUEST', 'RUN', 'ASKED BY', 'KIND', 'STATUS', 'TITLE'];
// A followed list cannot measure its rows first.
const TAIL_WIDTHS = [19, 16, 12, 16, 7, 11];

export const runs = async ({ json, limit, since, element, ...filter }: Options): Promise<void> => {
  pruneIfDue();
  if (element !== undefined)
    return (await import('./element-runs.ts')).elementRuns(element, { ...filter, maxAgeMs: since }, limit, json);
  const entries = await listHistory({ ...filter, maxAgeMs: since }, limit);
  if (json) printJson(entries.map(summaryOf));
  else if (entries.length > 0) print(formatTable([HEADER, ...entries.map(cellsOf)]));
  else tell(Object.keys(filter).length > 0 || since ? 'No run matches.' : 'No runs yet.');
};

/** Prints a line whenever a request appears or changes, until it is interrupted. */
export const tail = async ({ json, limit, ...filter }: Options): Promise<void> => {
  const { watchHistory } = await import('../../requests/feed.ts');
  const show = (entry: Entry): void => {
    if (json) printJson(summaryOf(entry), 0);
    else print(formatTable([cellsOf(entry).map((cell, column) => cell.padEnd(TAIL_WIDTHS[column] ?? 0))]));
  };
  const startedAt = Date.now();
  watchHistory((entries) => {
    // Old runs come this way too, when their folders are first indexed.
    for (const entry of entries)
      if ((entry.owner || (entry.endedAt ?? entry.at) >= startedAt) && matchesFilter(entry, filter)) show(entry);
  });
  if (limit > 0) for (const entry of (await listHistory(filter, limit)).reverse()) show(entry);
  tell('Following requests. Press Ctrl+C to stop.');
};

const cellsOf = (entry: Entry): string[] => {
  const { word, tone, sentence } = verdictOf(entry);
  const changes = entry.digest && describeChanges(entry.digest);
  const notes = [
    entry.digest?.errorType ?? entry.failure,
    changes && (mayHaveChangedModel(entry) ? changes : `${changes}, not kept`),
    entry.document && titleOf(entry.document),
    entry.practice && 'practice host',
  ].filter(Boolean);
  const shout = tone === 'alarm' && entry.digest ? `  !!! ${sentence}` : '';
  const title = `${entry.title}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}${shout}`;
  return [formatTime(entry.at), entry.requestId ?? '-', entry.runId ?? '-', entry.client, kindWord(entry), word, title];
};

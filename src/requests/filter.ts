import { titleOf } from '../pipe/documents.ts';
import { readRunFolder } from '../records/run-folder.ts';
import { parseElementId, runsChanging } from './element-index.ts';
import type { Entry } from './entry.ts';
import { readHistory } from './history.ts';
import { kindOf } from './kinds.ts';
import { readModelData } from './model-data.ts';
import { isProblem, verdictOf } from './verdict.ts';

export type Filter = {
  /** Any of: a status, decision, outcome or error type, the list's own word, or `problems`. */
  status?: string[];
  client?: string;
  document?: string;
  /** In the title, ids, error type or script; or the id of an element that it changed. */
  text?: string;
  maxAgeMs?: number;
  /** Also requests that only read the context, inspect, show and the like. */
  all?: boolean;
};

export const listHistory = async (filter: Filter, limit: number): Promise<Entry[]> => {
  const found: Entry[] = [];
  for (const entry of await readHistory()) {
    if (filter.maxAgeMs !== undefined && Date.now() - entry.at > filter.maxAgeMs) break;
    if (matchesFilter(entry, filter) && found.push(entry) >= limit) break;
  }
  return found;
};

export const matchesFilter = (entry: Entry, { status, client, document, text, all }: Filter): boolean =>
  (all === true || kindOf(entry).name !== 'call') &&
  (!status || status.some((wanted) => statusWords(entry).includes(wanted.toLowerCase().replace(/[ -]/g, '_')))) &&
  (!client || holds(entry.client, client)) &&
  (!document || holds(documentText(entry), document)) &&
  (!text || holds(searchableText(entry), text) || changedElement(entry, text) || holds(scriptOf(entry), text));

let lastLookedUp = { text: '', at: 0, runs: new Set<string>() };

/** Asked of thousands of entries in turn, so the answer is kept until a later one ends. */
const changedElement = ({ id, endedAt = 0 }: Entry, text: string): boolean => {
  const element = parseElementId(text);
  if (element === undefined) return false;
  if (lastLookedUp.text !== text || endedAt >= lastLookedUp.at) {
    const [at, runs] = [Date.now(), [...runsChanging(element)]];
    lastLookedUp = { text, at, runs: new Set(runs.map(({ requestId }) => requestId)) };
  }
  return lastLookedUp.runs.has(id);
};

/** What a search can match without reading any file. */
const searchableText = (entry: Entry): string =>
  [
    entry.title,
    entry.requestId,
    entry.runId,
    entry.client,
    entry.mode,
    documentText(entry),
    ...statusWords(entry),
  ].join(' ');

const statusWords = (entry: Entry): string[] => {
  const { status, decision, errorType } = entry.digest ?? {};
  const words = [
    entry.outcome,
    status,
    decision,
    errorType,
    entry.failure,
    verdictOf(entry).word,
    isProblem(entry) && 'problems',
  ];
  return words.flatMap((word) => (word ? word.toLowerCase().replaceAll(' ', '_') : []));
};

const documentText = ({ document = '' }: Entry): string =>
  `${titleOf(document)} ${typeof document === 'object' ? document.path : ''}`;

const scriptOf = (entry: Entry): string =>
  (entry.owner ? readModelData(entry).script : entry.runFolder && readRunFolder(entry.runFolder).script) ?? '';

const holds = (text: string, part: string): boolean => text.toLowerCase().includes(part.trim().toLowerCase());

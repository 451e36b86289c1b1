// History is the journal merged with the hosts' run folders, so runs that other programs sent appear too.
import path from 'node:path';
import { discoverHosts, type Host } from '../pipe/instances.ts';
import { practiceAgentFolder, pyrevitAgentFolder } from '../platform/paths.ts';
import { type RunIndex, type RunRow, runIndex } from '../records/run-index.ts';
import { type Entry, entryOfRun } from './entry.ts';
import { journalEntries } from './journal.ts';
import { settle } from './settle.ts';

/** pyRevit's run folders and the practice host's. Call `refresh` before reading one. */
export const runIndexes = (): RunIndex[] =>
  [pyrevitAgentFolder(), practiceAgentFolder()].map((folder) => runIndex(path.join(folder, 'runs')));

/**
 * Everything but our own glances, newest first, read only as far as it is consumed. `budgetMs` bounds the reading of
 * folders that are not indexed yet; `watchHistory` then delivers the rest.
 */
export const readHistory = async (budgetMs?: number): Promise<Generator<Entry>> => {
  const hosts = await discoverHosts();
  const indexes = runIndexes();
  for (const index of indexes) index.refresh({ budgetMs });
  return merge(indexes, hosts);
};

/** A run that no journal entry accounts for. It cannot still be running if every host is younger than it. */
export const foreignEntry = (row: RunRow, hosts: Host[]): Entry => {
  const entry = entryOfRun(row, row.folder.startsWith(practiceAgentFolder() + path.sep));
  const couldRunIt = (host: Host): boolean =>
    host.practice === entry.practice && !(Date.parse(host.instance.started ?? '') > row.startedAt + 2000);
  if (entry.outcome !== 'running' || hosts.some(couldRunIt)) return entry;
  return { ...entry, outcome: 'unknown', waiting: undefined, failure: 'revit_died' };
};

function* merge(indexes: RunIndex[], hosts: Host[]): Generator<Entry> {
  const journal = journalEntries();
  // Entries that were read ahead, to see whether a folder is theirs. A request is always older than its folders.
  const ahead: Entry[] = [];
  const ours = new Set<string>();
  const readAhead = (): boolean => {
    const { value, done } = journal.next();
    if (done) return false;
    ahead.push(value);
    ours.add(value.id);
    return true;
  };
  const isOurs = ({ attempt, requestId = '' }: RunRow): boolean => {
    while (attempt !== undefined && !ours.has(requestId) && readAhead());
    return ours.has(requestId);
  };

  try {
    const cursors = indexes
      .map((index) => index.rows())
      .map((rows) => ({ rows, head: rows.next().value as RunRow | undefined }));
    for (;;) {
      if (ahead.length === 0) readAhead();
      const [entry] = ahead;
      const cursor = cursors.reduce((a, b) => ((b.head?.startedAt ?? -1) > (a.head?.startedAt ?? -1) ? b : a));
      const row = cursor.head;
      if (row && (!entry || row.startedAt > entry.at)) {
        cursor.head = cursor.rows.next().value;
        if (!isOurs(row)) yield foreignEntry(row, hosts);
      } else if (entry) {
        ahead.shift();
        if (!entry.glance) yield settle(entry);
      } else return;
    }
  } finally {
    journal.return(undefined);
  }
}

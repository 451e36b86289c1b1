import { discoverHosts } from '../pipe/instances.ts';
import { Failure } from '../platform/errors.ts';
import { readRunFolder, runIdOf } from '../records/run-folder.ts';
import { type RunRow, rowOf } from '../records/run-index.ts';
import type { Entry } from './entry.ts';
import { foreignEntry, runIndexes } from './history.ts';
import { readEntry, searchJournal } from './journal.ts';
import { settle } from './settle.ts';

const MAX_CANDIDATES = 6;
const WHOLE_ID = /^req-[0-9a-f]{12}$/;

/** The request that a pasted request id, run id or unique start of either means, as it stands now. */
export const findEntry = async (pasted: string): Promise<Entry> => {
  const id = cleanId(pasted);
  if (!id)
    throw new Failure(
      'invalid_params',
      `"${pasted.slice(0, 80)}" is not a run id or a request id such as req-0123456789ab.`,
    );
  const [found, ...others] = await candidatesFor(id);
  if (found && others.length === 0) return settle(found);
  if (!found) {
    const where = 'Check the id, and that this is the computer and account that sent it; only recent requests are kept';
    throw new Failure(
      'run_not_found',
      `Nothing is recorded under ${id}. ${where}. That does not prove that it never ran.`,
    );
  }
  const listed = [found, ...others].map((entry) => `${entry.requestId ?? entry.id} (${entry.title})`).join(', ');
  throw new Failure('ambiguous_id', `Several ids start with ${id}: ${listed}. Give more of it.`);
};

/** The id in text as people paste it: any case, quoted, spaced, cut short, or inside a sentence or a folder's path. */
export const cleanId = (pasted: string): string | undefined => {
  const text = pasted
    .slice(0, 2000)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Pd}/gu, '-')
    .replace(/\p{Cf}/gu, '');
  const whole = text.match(/req-[0-9a-f]{12}(?![0-9a-z])/)?.[0];
  if (whole) return whole;
  const bare = text.replace(/\s/g, '').replace(/^[^0-9a-z]+|[^0-9a-z]+$/g, '');
  const request = bare.match(/^req[-_]?([0-9a-f]{1,12})$/)?.[1];
  if (request) return `req-${request}`;
  return runIdOf(bare.split(/[\\/]/).at(-1) ?? '') ?? bare.match(/^[0-9a-z]{2,64}$/)?.[0];
};

const candidatesFor = async (id: string): Promise<Entry[]> => {
  const prefixes = id.startsWith('req-') ? [id] : [id, `req-${id}`];
  const found = new Map(journaledUnder(id, prefixes).map((entry) => [entry.id, entry]));
  if (found.size > 0 && WHOLE_ID.test(id)) return [...found.values()];

  const hosts = await discoverHosts();
  for (const row of rowsStartingWith(prefixes).slice(0, MAX_CANDIDATES)) {
    const key = row.requestId ?? row.runId;
    // Rows come newest first, so a request that left several folders is told by its last attempt.
    if (found.has(key)) continue;
    const ours = row.attempt !== undefined && readEntry(key);
    found.set(key, ours || foreignEntry(rowOf(readRunFolder(row.folder)), hosts));
  }
  return [...found.values()];
};

const journaledUnder = (id: string, prefixes: string[]): Entry[] => {
  if (WHOLE_ID.test(id)) return [readEntry(id) ?? []].flat();
  const ids = new Set<string>();
  for (const event of searchJournal(id)) {
    const runId = event.event === 'answered' ? event.digest.runId : 'runId' in event ? event.runId : undefined;
    if ([event.id, runId].some((name) => prefixes.some((prefix) => name?.toLowerCase().startsWith(prefix))))
      ids.add(event.id);
    if (ids.size >= MAX_CANDIDATES) break;
  }
  return [...ids].flatMap((known) => readEntry(known) ?? []);
};

const rowsStartingWith = (prefixes: string[]): RunRow[] =>
  runIndexes().flatMap((index) => {
    index.refresh();
    return prefixes.flatMap((prefix) => index.find(prefix));
  });

// Everything that we keep in our folder: where, under which names, and for how long. The folder may hold the user's own
// files too, so nothing is listed or deleted unless it has a name that we give.
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import type * as z from 'zod';
import { writeAtomic } from './atomic.ts';
import { listFolder, readIfPresent, removeFile } from './files.ts';
import { parsePythonJson, stringifyJson } from './json.ts';
import { homePath } from './paths.ts';
import { isAlive } from './processes.ts';
import { DAY_MS } from './time.ts';

/** Days, by the settings: `data` for what holds model data, `verdicts` for what became of a request. */
export type Retention = { data: number; verdicts: number };

export type Store = {
  folder: string;
  /** A group `day` dates an entry by its name. One with a group `owner` stays while that process lives. */
  names: RegExp;
  /** Counted from the entry's last change. Without it, entries stay until somebody removes them. */
  days?: number | ((retention: Retention) => number);
  /** Each entry is a folder that people are pointed to, and may save into. These are the names of what is ours there. */
  holds?: RegExp;
  /** A person made or approved it, so uninstall keeps it unless told to purge. */
  isUsersWork?: true;
};

const DAY = String.raw`(?<day>\d{4}-\d\d-\d\d)`;
const OWNER = String.raw`(?<owner>\d+_\d+)`;
const REQUEST = 'req-[0-9a-f]{12}';
// The ending is that of a write which was cut short.
const named = (pattern: string): RegExp => new RegExp(String.raw`^(?:${pattern})(?:\.\d+)?$`);
const atLeastOneDataDay = ({ data }: Retention): number => Math.max(1, data);

export const STORES = {
  journal: { folder: 'journal/v1', names: named(`${DAY}\\.jsonl`), days: ({ verdicts }): number => verdicts },
  modelData: {
    folder: 'journal/v1/data',
    names: named(DAY),
    days: ({ data, verdicts }): number => Math.min(data, verdicts),
  },
  repeats: { folder: 'journal/v1/repeats', names: named('[0-9a-f]{32,64}'), days: 14 },
  latestPreviews: { folder: 'journal/v1/previews', names: named(String.raw`[0-9a-f]{32}\.json`), days: 1 },
  sightings: { folder: 'hosts', names: named(`${OWNER}\\.v1\\.json`), days: 14 },
  queues: { folder: 'queue', names: named(`${OWNER}(?:-routed)?`), days: 0 },
  cancellations: { folder: 'queue', names: named(`cancel-${REQUEST}`), days: 1 },
  spareTickets: { folder: 'locks', names: named(`${OWNER}\\.spare`), days: 0 },
  consoles: { folder: 'consoles', names: named(OWNER), days: 0 },
  progress: { folder: 'progress', names: named(REQUEST), days: atLeastOneDataDay },
  batches: {
    folder: 'batches/v1',
    names: named('[0-9a-f]{16}'),
    days: atLeastOneDataDay,
    holds: named(String.raw`complete|lock|(?:ledger|results|${REQUEST})\.(?:csv|jsonl)(?:\.\d+\.partial)?`),
  },
  sessions: { folder: 'sessions', names: named(String.raw`session-.+\.json(?:\.earlier|\.pending)?`), days: 1 },
  practiceRuns: { folder: 'practice/runs', names: named(String.raw`\d{8}-\d{6}-[0-9a-f]{12}`), days: 14 },
  practiceCaptures: { folder: 'practice/captures', names: named(String.raw`\d{8}-\d{6}-[0-9a-f]{6}\.png`), days: 14 },
  // They hold other servers' keys, so they do not stay for good.
  clientBackups: { folder: 'clients/backups', names: named(String.raw`\d{8}T\d{6}-[a-z-]+-\w{6}`), days: 14 },
  clientReceipts: { folder: 'clients/receipts', names: named(String.raw`[0-9a-f]{1,8}-\d+\.json`) },
  allowedHostTools: { folder: 'allowed-host-tools', names: named(String.raw`[0-9a-f]{32}\.json`) },
  previews: { folder: 'previews', names: named(String.raw`[0-9a-f]{32}\.json`), days: 1 },
  frame: { folder: 'frame', names: named('pyrevit_tui_[0-9a-f]{12}') },
  deletedTools: { folder: 'deleted-tools', names: named(String.raw`[^.]+\.\d{13}\.tool`), days: 30, isUsersWork: true },
  spreadsheets: { folder: 'spreadsheets/v1', names: named('[0-9a-f]{64}'), days: ({ verdicts }): number => verdicts },
  compiledCode: { folder: 'cache', names: named(String.raw`[a-z]+-\d[\w.-]+\.v8`), days: 30 },
  traces: { folder: 'traces', names: named(`${DAY}\\.log`), days: atLeastOneDataDay },
  savedTools: {
    folder: 'saved-tools',
    names: named(String.raw`[a-z]\w{2,47}-?|\.approval-key|\.work`),
    isUsersWork: true,
  },
  removedButtons: { folder: 'removed-buttons', names: named(String.raw`.+-\d{13}`), isUsersWork: true },
  settings: { folder: '.', names: named(String.raw`settings\.json|workstation\.lock`) },
  setup: { folder: '.', names: named(String.raw`setup\.json`) },
  launcher: { folder: 'launcher', names: named(String.raw`node(?:\.exe)?|cli\.js`) },
  lastPruning: { folder: 'journal/v1', names: named('pruned') },
  pause: { folder: 'queue', names: named('paused') },
  approvals: { folder: 'approvals', names: named(String.raw`ask-[0-9a-f]+\.${OWNER}\..+`) },
  indexes: { folder: 'cache', names: named(String.raw`(?:runs|library|python)-[0-9a-f]{16}\.(?:txt|jsonl|v8)`) },
  practiceInstances: { folder: 'practice/instances', names: named(String.raw`\d+\.json`) },
  practiceMailboxes: { folder: 'practice/mailboxes', names: named(OWNER) },
} satisfies Record<string, Store>;

export const storePath = ({ folder }: Store, ...names: string[]): string => homePath(folder, ...names);

export const namesIn = (store: Store): string[] =>
  listFolder(storePath(store)).filter((name) => store.names.test(name));

export type JsonFiles<T> = {
  /** Undefined when it is missing, damaged or of another version. */
  read: (name: string) => T | undefined;
  readAll: () => Map<string, T>;
  write: (name: string, value: T, options?: { fsync?: boolean }) => void;
  remove: (name: string) => void;
};

/** A store of small JSON files, each checked against `schema` when it is read. */
export const jsonFiles = <T extends object>(store: Store, schema: z.ZodType<T>, version: number = 1): JsonFiles<T> => {
  const read = (name: string): T | undefined => {
    try {
      const stored = parsePythonJson(readIfPresent(storePath(store, name)) ?? 'null');
      return (Object(stored).version ?? 1) === version ? schema.safeParse(stored).data : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    read,
    readAll: (): Map<string, T> => {
      const whole = namesIn(store).filter((name) => name.endsWith('.json'));
      return new Map(whole.flatMap((name) => [read(name) ?? []].flat().map((value) => [name, value as T] as const)));
    },
    write: (name, value, options): void =>
      writeAtomic(storePath(store, name), stringifyJson({ version, ...value }), { mode: 0o600, ...options }),
    remove: (name): void => removeFile(storePath(store, name)),
  };
};

/** Deletes what has outlived its time. Never throws: one file that is held, as Excel holds a CSV, must not keep the rest. */
export const pruneStore = (store: Store, retention: Retention = { data: 14, verdicts: 90 }): void => {
  const days = typeof store.days === 'function' ? store.days(retention) : store.days;
  if (days === undefined) return;
  for (const name of namesIn(store)) {
    const entry = storePath(store, name);
    const { day, owner } = name.match(store.names)?.groups ?? {};
    try {
      if (owner && isAlive(owner)) continue;
      const changedAt = day ? Date.parse(day) + DAY_MS : lastChange(entry, oursIn(store, name));
      if (Date.now() - changedAt >= days * DAY_MS) removeEntry(store, name);
    } catch {
      // The next pass sees it again.
    }
  }
};

/** A folder stays while it holds a file of the user's. */
export const removeEntry = (store: Store, name: string): void => {
  const remove = (...names: string[]): void =>
    rmSync(storePath(store, name, ...names), { recursive: true, force: true, maxRetries: 3 });
  for (const file of oursIn(store, name)) remove(file);
  if (!store.holds || listFolder(storePath(store, name)).length === 0) remove();
};

const oursIn = (store: Store, name: string): string[] =>
  store.holds ? listFolder(storePath(store, name)).filter((file) => store.holds?.test(file)) : [];

/** A file that grows does not move its folder's time. */
const lastChange = (entry: string, files: string[]): number =>
  Math.max(...['', ...files].map((name) => Math.floor(statSync(path.join(entry, name)).mtimeMs)));

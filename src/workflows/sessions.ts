// Script sessions. Each is a JSON file, which python/session.py reads and writes; nothing is kept in Revit.
import { renameSync, statSync } from 'node:fs';
import * as z from 'zod';
import { Failure } from '../platform/errors.ts';
import { ifPresent, listFolder, makePrivateFolder, readIfPresent, removeFile } from '../platform/files.ts';
import { parsePythonJson } from '../platform/json.ts';
import { homePath } from '../platform/paths.ts';
import type { Run } from '../requests/host-calls.ts';
import type { Answer } from '../requests/request.ts';
import { wrap } from './wrap.ts';

export type Session = { name: string; runs: number; bytes: number; keys: string[]; updated: string; damaged?: true };

const MAX_BYTES = 1024 * 1024;
const MAX_SESSIONS = 100;
const MAX_IDLE_MS = 24 * 3_600_000;

export const withSession = (run: Run, given: string): Run => {
  const name = checkName(given);
  const names = liveNames();
  if (names.includes(name) ? !readStored(name) : names.length >= MAX_SESSIONS) {
    const cause = names.includes(name)
      ? `The file of the session ${name} is damaged`
      : `There are ${MAX_SESSIONS} sessions already`;
    throw new Failure('invalid_params', `${cause}. Clear one with: pyrevit-tui agent sessions clear <name>`);
  }
  makePrivateFolder(homePath('sessions'));
  const files = { file: fileOf(name), earlier_file: earlierFileOf(name) };
  const wrapped = wrap(run, 'session', { name, ...files, max_bytes: MAX_BYTES, keep: run.mode !== 'dry_run' });
  return { ...wrapped, wraps: wrapped.wraps && { ...wrapped.wraps, session: name } };
};

/** The script stored its state before the host decided. If the run was then discarded or failed, so is that state. */
export const settleSession = ({ response, joined }: Answer): void => {
  const { data } = reportSchema.safeParse(response.extras);
  if (!data || joined || response.status === 'ok' || response.decision === 'committed' || response.mode === 'dry_run')
    return;
  const { name, runs } = data.session;
  if (readStored(checkName(name))?.runs !== runs) return;
  removeFile(fileOf(name));
  ifPresent(() => renameSync(earlierFileOf(name), fileOf(name)));
};

export const listSessions = (): Session[] =>
  liveNames().flatMap((name) => {
    const stats = statSync(fileOf(name), { throwIfNoEntry: false });
    if (!stats) return [];
    const stored = readStored(name);
    const facts = { name, runs: stored?.runs ?? 0, bytes: stats.size, keys: Object.keys(stored?.state ?? {}) };
    return { ...facts, updated: stats.mtime.toISOString(), ...(!stored && { damaged: true as const }) };
  });

/** All of them when none is named. Returns the names that were cleared. */
export const clearSessions = (given?: string[]): string[] => {
  const live = liveNames();
  const names = given?.map(checkName) ?? live;
  const unknown = names.find((name) => !live.includes(name));
  if (unknown)
    throw new Failure('session_not_found', `There is no session ${unknown}. See: pyrevit-tui agent sessions`);
  for (const name of names) for (const file of [fileOf(name), earlierFileOf(name)]) removeFile(file);
  return names;
};

const storedSchema = z.object({ version: z.literal(1), runs: z.int(), state: z.record(z.string(), z.unknown()) });
const reportSchema = z.object({ session: z.object({ name: z.string(), runs: z.int() }) });

// The prefix keeps clear of names that Windows reserves, such as "con".
const fileOf = (name: string): string => homePath('sessions', `session-${name}.json`);

const earlierFileOf = (name: string): string => `${fileOf(name)}.earlier`;

const checkName = (given: string): string => {
  const name = given.trim().toLowerCase();
  if (/^[\p{L}\p{N}_. -]{1,64}$/u.test(name)) return name;
  throw new Failure('invalid_params', "A session's name is 1 to 64 letters, digits, spaces, dots, hyphens or _.");
};

/** Deletes what has been idle for too long. */
const liveNames = (): string[] =>
  listFolder(homePath('sessions'))
    .sort()
    .flatMap((entry) => {
      const file = homePath('sessions', entry);
      const isIdle = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > MAX_IDLE_MS;
      if (isIdle) removeFile(file);
      return (!isIdle && entry.match(/^session-(.+)\.json$/)?.[1]) || [];
    });

const readStored = (name: string): z.infer<typeof storedSchema> | undefined => {
  try {
    return storedSchema.parse(parsePythonJson(readIfPresent(fileOf(name)) ?? ''));
  } catch {
    return undefined;
  }
};

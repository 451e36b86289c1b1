// Script sessions. Each is a JSON file, which python/session.py reads and writes; nothing is kept in Revit.
import { renameSync, statSync } from 'node:fs';
import * as z from 'zod';
import { Failure } from '../platform/errors.ts';
import { ifPresent, makePrivateFolder, removeFile } from '../platform/files.ts';
import { jsonFiles, namesIn, pruneStore, STORES, storePath } from '../platform/stores.ts';
import type { Entry } from '../requests/entry.ts';
import type { Run } from '../requests/job.ts';
import { readEntry } from '../requests/journal.ts';
import { settle } from '../requests/settle.ts';
import { withDiff, wrap } from './wrap.ts';

export type Session = { name: string; runs: number; bytes: number; keys: string[]; updated: string; damaged?: true };

const MAX_BYTES = 1024 * 1024;
const MAX_SESSIONS = 100;

/** A run with the options that every interface offers. */
export const withOptions = (run: Run, { diff, session }: { diff?: boolean; session?: string }): Run => {
  const diffed = diff ? withDiff(run) : run;
  return session === undefined ? diffed : withSession(diffed, session);
};

export const withSession = (run: Run, given: string): Run => {
  const name = checkName(given);
  const names = liveNames();
  if (names.includes(name) ? !readStored(name) : names.length >= MAX_SESSIONS) {
    const cause = names.includes(name)
      ? `The file of the session ${name} is damaged`
      : `There are ${MAX_SESSIONS} sessions already`;
    throw new Failure('invalid_params', `${cause}. Clear one with: pyrevit-tui agent sessions clear <name>`);
  }
  makePrivateFolder(storePath(STORES.sessions));
  const files = { file: fileOf(name), earlier_file: earlierFileOf(name) };
  const wrapped = wrap(run, 'session', { name, ...files, max_bytes: MAX_BYTES, keep: run.mode !== 'dry_run' });
  const beforeSend = (requestId: string): void => {
    run.beforeSend?.(requestId);
    const earlier = settleSession(name, requestId);
    const message = `The session ${name} is in use by ${earlier?.id}, which has not ended. Send this again after it.`;
    if (earlier) throw new Failure('revit_busy', message, { outcome: 'not_sent' });
    pendingRuns.write(pendingNameOf(name), { requestId, runs: readStored(name)?.runs ?? 0 }, { fsync: false });
  };
  return { ...wrapped, beforeSend, session: name };
};

/**
 * A script stores its state before the host decides. If the run is then discarded or fails, so is that state, by
 * whoever uses the session next: the sender may be gone by then. Returns the last run while that has not ended.
 */
const settleSession = (name: string, ownId?: string): Entry | undefined => {
  const pending = pendingRuns.read(pendingNameOf(name));
  if (!pending || pending.requestId === ownId) return undefined;
  const stored = readEntry(pending.requestId);
  const entry = stored && settle(stored);
  if (entry?.outcome === 'running') return entry;
  const { status, decision } = entry?.digest ?? {};
  const wasDropped = status !== undefined && status !== 'ok' && decision !== 'committed';
  if (wasDropped && readStored(name)?.runs === pending.runs + 1) {
    removeFile(fileOf(name));
    ifPresent(() => renameSync(earlierFileOf(name), fileOf(name)));
  }
  return undefined;
};

export const listSessions = (): Session[] =>
  liveNames().flatMap((name) => {
    settleSession(name);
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
  for (const name of names)
    for (const file of [fileOf(name), earlierFileOf(name), `${fileOf(name)}.pending`]) removeFile(file);
  return names;
};

const states = jsonFiles(STORES.sessions, z.object({ runs: z.int(), state: z.record(z.string(), z.unknown()) }));
/** The last run that was sent, and how many had stored their state before it. */
const pendingRuns = jsonFiles(STORES.sessions, z.object({ requestId: z.string(), runs: z.int() }));

// The prefix keeps clear of names that Windows reserves, such as "con".
const fileNameOf = (name: string): string => `session-${name}.json`;

const pendingNameOf = (name: string): string => `${fileNameOf(name)}.pending`;

const fileOf = (name: string): string => storePath(STORES.sessions, fileNameOf(name));

const earlierFileOf = (name: string): string => `${fileOf(name)}.earlier`;

const checkName = (given: string): string => {
  const name = given.trim().toLowerCase();
  if (/^[\p{L}\p{N}_. -]{1,64}$/u.test(name)) return name;
  throw new Failure('invalid_params', "A session's name is 1 to 64 letters, digits, spaces, dots, hyphens or _.");
};

/** Deletes what has been idle for too long. */
const liveNames = (): string[] => {
  pruneStore(STORES.sessions);
  return namesIn(STORES.sessions)
    .sort()
    .flatMap((entry) => entry.match(/^session-(.+)\.json$/)?.[1] ?? []);
};

const readStored = (name: string): ReturnType<typeof states.read> => states.read(fileNameOf(name));

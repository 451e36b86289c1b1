// Every change becomes visible through one rename, so a process may be killed at any moment.

import { renameSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { retryWhileHeld } from '../platform/atomic.ts';
import { Failure } from '../platform/errors.ts';
import { listFolder, makePrivateFolder } from '../platform/files.ts';
import { namesIn, STORES, storePath } from '../platform/stores.ts';
import { withLock } from '../platform/turns.ts';
import { findTool, toolChanged } from './catalog.ts';
import {
  createKey,
  entryNames,
  readActive,
  readKey,
  readPointer,
  type SavedTool,
  storeFolder,
  toolFolder,
  writePointer,
  writeRevision,
} from './store-files.ts';

/** What was under a name when the person was asked. */
export type Shown = ReturnType<typeof findTool>;

const MAX_TOOLS = 200;
const MAX_REVISIONS = 20;
const LOCK_MS = 2000;

/** Makes `tool` the active revision, and returns what is stored. The caller has its approval. */
export const storeTool = (tool: SavedTool, shown: Shown): Promise<SavedTool> =>
  changeStore(tool.name, shown, () => {
    const current = shown === 'damaged' ? undefined : shown;
    if (current?.revision === tool.revision) return current;
    const key = readKey() ?? createKey();
    const folder = toolFolder(tool.name);
    if (!shown) assertRoom();
    const target = shown ? folder : workFolder();
    const earlier = knownRevisions(tool.name, key)
      .filter((revision) => revision !== tool.revision)
      .slice(0, MAX_REVISIONS - 1);
    writeRevision(target, { tool, retired: false }, key);
    writePointer(target, { name: tool.name, revision: tool.revision, earlier }, key);
    if (!shown) retryWhileHeld(() => renameSync(target, folder));
    tidy(() => {
      if (current) writeRevision(folder, { tool: current, retired: true }, key);
      const kept = [tool.revision, ...earlier].map((revision) => `${revision}.json`);
      const stale = listFolder(folder).filter((file) => OUR_FILE.test(file) && !kept.includes(file));
      for (const file of stale) rmSync(path.join(folder, file), { force: true });
    });
    return tool;
  });

/** Moves a tool with all its revisions to where it is kept for 30 days. The caller has the approval. */
export const removeTool = (name: string, shown: NonNullable<Shown>): Promise<void> =>
  changeStore(name, shown, () => {
    const now = new Date();
    const kept = storePath(
      STORES.deletedTools,
      `${path.basename(toolFolder(name)).replaceAll('.', '_')}.${now.getTime()}.tool`,
    );
    // Its time there is counted from now, not from when it was saved.
    utimesSync(toolFolder(name), now, now);
    makePrivateFolder(path.dirname(kept));
    retryWhileHeld(() => renameSync(toolFolder(name), kept));
  });

/** The latest deleted tool of that name. `tool` is missing if its files do not verify. */
export const findDeleted = (name: string): { folder: string; tool?: SavedTool } => {
  const deleted = namesIn(STORES.deletedTools).sort();
  const nameOf = (entry: string): string => entry.replace(/-?\..*/, '');
  const entry = deleted.findLast((candidate) => nameOf(candidate) === name);
  if (!entry) {
    const others =
      deleted.length > 0
        ? `These can be restored: ${[...new Set(deleted.map(nameOf))].join(', ')}.`
        : 'None can be restored.';
    throw new Failure(
      'tool_not_found',
      `No tool called "${name.slice(0, 80)}" was deleted in the last 30 days. ${others}`,
    );
  }
  if (findTool(name))
    throw new Failure('invalid_params', `There is a tool called ${name} already. Export and delete it first.`);
  const folder = storePath(STORES.deletedTools, entry);
  return { folder, tool: readActive(name, readKey(), folder) };
};

export const restoreDeleted = (name: string, folder: string): Promise<void> =>
  changeStore(name, undefined, () => {
    assertRoom();
    retryWhileHeld(() => renameSync(folder, toolFolder(name)));
  });

export const assertRoom = (): void => {
  if (entryNames().length < MAX_TOOLS) return;
  throw new Failure('catalog_full', `The catalog holds its limit of ${MAX_TOOLS} tools. Delete one first.`);
};

// Revisions, and the temporary files of a writer that was killed.
const OUR_FILE = /^([0-9a-f]{64}\.json(\.\d+)?|active\.\d+)$/;

const changeStore = async <T>(name: string, shown: Shown, change: () => T): Promise<T> => {
  const work = (): T => {
    if (stateOf(findTool(name)) !== stateOf(shown)) throw toolChanged(name);
    clearWorkFolder();
    return change();
  };
  try {
    return await withLock('saved-tools', work, LOCK_MS);
  } catch (error) {
    if (!(error instanceof Failure) || error.type !== 'busy') throw error;
    throw new Failure('busy', 'My tools store is busy. Try again.', error.details);
  }
};

const stateOf = (shown: Shown): string | undefined => (typeof shown === 'object' ? shown.revision : shown);

/** Newest first. Without a pointer the files may be all that is left of the user's work, so they are kept. */
const knownRevisions = (name: string, key: Buffer): string[] => {
  const pointer = readPointer(name, key);
  if (pointer) return [pointer.revision, ...pointer.earlier];
  return listFolder(toolFolder(name)).flatMap((file) => file.match(/^[0-9a-f]{64}(?=\.json$)/)?.[0] ?? []);
};

const workFolder = (): string => storeFolder('.work');

const clearWorkFolder = (): void => rmSync(workFolder(), { recursive: true, force: true, maxRetries: 3 });

/** The change is already made, so a failure here must not be reported as its failure. */
const tidy = (work: () => void): void => {
  try {
    work();
  } catch {
    // The next change clears what is left.
  }
};

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { errorMessage, Failure } from '../../platform/errors.ts';
import { type CloneHint, explainNoClone, findClone } from '../../settings/clone.ts';
import { isSettling, statOf } from '../../settings/stamps.ts';
import { readCache, writeCache } from './cache.ts';
import { linkLibrary } from './link.ts';
import type { Library, Outline } from './types.ts';

/** The index of the clone's `pyrevit` and `rpw` packages. It is built at first use; then only changed files are parsed. */
export const loadLibrary = async (hint?: CloneHint): Promise<Library> => {
  const clone = findClone(hint)?.path;
  if (!clone) throw new Failure('library_not_found', explainNoClone());
  const root = path.join(clone, 'pyrevitlib');
  let entry = loaded.get(root);
  if (!entry || performance.now() - entry.checkedAt > RECHECK_MS) {
    const last = entry?.state.catch(() => undefined) ?? Promise.resolve(undefined);
    entry = { state: last.then((state) => refresh(root, state)), checkedAt: performance.now() };
    loaded.set(root, entry);
  }
  return (await entry.state).library;
};

type CachedFile = { stamp: string } & ({ outline: Outline } | { problem: string });

type State = { files: Map<string, CachedFile>; library: Library };

const loaded = new Map<string, { state: Promise<State>; checkedAt: number }>();

// Agents look names up in bursts, and a check costs a stat of every file.
const RECHECK_MS = 250;
const MAX_FILES = 5000;
const MAX_FILE_BYTES = 2 * 1024 * 1024;

const refresh = async (root: string, last: State | undefined): Promise<State> => {
  const known = last?.files ?? readCache<CachedFile>(root);
  const files = new Map<string, CachedFile>();
  let parsed = 0;
  for (const name of pythonFiles(root)) {
    const stats = statOf(`${root}/${name}`);
    const stamp = isSettling(stats) ? '' : `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    const kept = known.get(name);
    if (stamp && kept?.stamp === stamp) files.set(name, kept);
    else {
      files.set(name, await parseFile(path.join(root, name), stamp, stats?.size ?? 0));
      parsed++;
    }
  }
  const isChanged = parsed > 0 || files.size !== known.size;
  if (last && !isChanged) return last;
  if (isChanged) writeCache(root, files);
  const outlines = [...files].flatMap(([name, file]) => ('outline' in file ? [[name, file.outline] as const] : []));
  const skipped = [...files].flatMap(([name, file]) => ('problem' in file ? { name, reason: file.problem } : []));
  return { files, library: { ...linkLibrary(new Map(outlines)), skipped } };
};

const parseFile = async (file: string, stamp: string, size: number): Promise<CachedFile> => {
  if (size > MAX_FILE_BYTES) return { stamp, problem: 'The file is over 2 MiB.' };
  const { outlineOf } = await import('./outline.ts');
  // Other calls are answered between files.
  await setImmediate();
  try {
    return { stamp, outline: outlineOf(readFileSync(file, 'utf8')) };
  } catch (error) {
    // With no stamp it is tried again: a virus scanner may only have held it for a moment.
    return { stamp: '', problem: errorMessage(error) };
  }
};

/** Importable files, relative to `root`. The library's own tests are left out, and links are not followed. */
const pythonFiles = (root: string): string[] => {
  const files: string[] = [];
  const folders = ['pyrevit', 'rpw'].filter((name) => statOf(path.join(root, name)));
  for (const folder of folders) {
    for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
      const name = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) {
        if (entry.isFile() && /^\w+\.py$/.test(entry.name)) files.push(name);
      } else if (/^(?!__pycache__$|unittests$)\w+$/.test(entry.name)) folders.push(name);
    }
    if (files.length + folders.length > MAX_FILES) {
      throw new Failure(
        'library_too_large',
        `${root} holds over ${MAX_FILES} Python files and folders. Name a plain pyRevit clone.`,
      );
    }
  }
  return files;
};

// Becomes dist/cli.js. Loads the bundle's chunks with V8's code cache, so a start compiles next to nothing.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { codeCacheFolder, readCodeCache, writeCodeCache } from './platform/code-cache.ts';

declare const BUILD_ID: string;

// Clients often kill a server instead of letting it exit, so long-lived processes save on a timer too.
const SAVE_AFTER_MS = 2000;

const chunkFolder = path.join(import.meta.dirname, 'chunks');
const command = process.argv[2]?.match(/^[a-z]{1,12}$/)?.[0] ?? 'console';
// A file per chunk, so a start reads only what it runs; a folder per command, since only called functions are cached.
const cacheName = `${command}-${process.versions.node}-${process.arch}-${BUILD_ID}.v8`;
// Uninstall deletes the cache, and must not leave a new one.
const cacheRoot = command === 'uninstall' ? undefined : codeCacheFolder(import.meta.dirname);
const uncached = new Map<string, Script>();
const chunks = new Map<string, { exports: unknown }>();

const load = (name: string): unknown => {
  if (!name.startsWith('./')) return require(name);
  const known = chunks.get(name);
  if (known) return known.exports;

  const filename = path.join(chunkFolder, name);
  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
  const cacheFile = cacheRoot && path.join(cacheRoot, cacheName, name);
  const script = new Script(source, { filename, cachedData: cacheFile ? readCodeCache(cacheFile) : undefined });
  if (cacheFile && script.cachedDataRejected !== false) uncached.set(cacheFile, script);
  const chunk = { exports: {} };
  chunks.set(name, chunk);
  script.runInThisContext()(chunk, chunk.exports, Object.assign(load, require), filename, chunkFolder);
  return chunk.exports;
};

const saveCache = (): void => {
  for (const [cacheFile, script] of uncached) writeCodeCache(cacheFile, script.createCachedData());
  uncached.clear();
};

process.once('exit', saveCache);
setTimeout(saveCache, SAVE_AFTER_MS).unref();
load('./cli.js');

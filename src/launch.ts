// Becomes dist/cli.js. Loads the bundle's chunks with V8's code cache, so a start compiles next to nothing.
import path from 'node:path';
import { codeCacheFolder, compileModule } from './platform/code-cache.ts';

declare const BUILD_ID: string;

// Clients often kill a server instead of letting it exit, so long-lived processes save on a timer too.
const SAVE_AFTER_MS = 2000;

const [command = 'console', subcommand = ''] = process.argv.slice(2, 4).map((word) => word.match(/^[a-z]{1,12}$/)?.[0]);
// A file per chunk, so a start reads only what it runs; a folder per subcommand, since only called functions are cached.
const cacheName = `${command}-${process.versions.node}-${process.arch}-${BUILD_ID}.v8`;
// Uninstall deletes the cache, and must not leave a new one.
const cacheRoot = command === 'uninstall' ? undefined : codeCacheFolder(import.meta.dirname);
const cacheFolder = cacheRoot && path.join(cacheRoot, cacheName, subcommand, path.sep);
const chunkFolder = path.join(import.meta.dirname, 'chunks', path.sep);
const unsaved: (() => void)[] = [];
const chunks = new Map<string, { exports: unknown }>();

const load = (name: string): unknown => {
  if (!name.startsWith('./')) return require(name);
  const known = chunks.get(name);
  if (known) return known.exports;

  const file = name.slice('./'.length);
  const { run, save } = compileModule(chunkFolder + file, cacheFolder && cacheFolder + file);
  if (save) unsaved.push(save);
  const chunk = { exports: {} };
  chunks.set(name, chunk);
  run(chunk, Object.assign(load, require));
  return chunk.exports;
};

const saveCache = (): void => {
  for (const save of unsaved.splice(0)) save();
};

process.once('exit', saveCache);
setTimeout(saveCache, SAVE_AFTER_MS).unref();
load('./cli.js');

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import { globSync } from 'tinyglobby';
import { writeNotices } from './notices.ts';

const root = path.join(import.meta.dirname, '..');
const dist = path.join(root, 'dist');
const minify = !process.argv.includes('--readable');

/** A `*.static.ts` module runs here, once, and ships as the JSON of its exports. */
const evaluateStaticModules: Plugin = {
  name: 'static-modules',
  setup: (bundler): void =>
    bundler.onLoad({ filter: /\.static\.ts$/ }, async (file) => ({
      contents: JSON.stringify({ ...(await import(pathToFileURL(file.path).href)) }),
      loader: 'json',
    })),
};

/** Yoga's entry uses top-level await, which CommonJS lacks. */
const deferYoga: Plugin = {
  name: 'defer-yoga',
  setup: (bundler): void =>
    bundler.onResolve({ filter: /^yoga-layout$/ }, () => ({ path: path.join(root, 'src/screens/ink-support.ts') })),
};

/** Importing `node:process` reads every one of its members. One, the title, aborts Node in a hidden Windows console. */
const useGlobalProcess: Plugin = {
  name: 'global-process',
  setup: (bundler): void => {
    bundler.onResolve({ filter: /^(node:)?process$/ }, ({ kind }) =>
      kind === 'import-statement' ? { path: 'process', namespace: 'global' } : undefined,
    );
    const members = ['cwd', 'env', 'execArgv', 'execPath', 'hrtime', 'platform'];
    const lazily = (name: string): string => `export const ${name} = /* @__PURE__ */ (() => process.${name})();`;
    bundler.onLoad({ filter: /./, namespace: 'global' }, () => ({
      contents: ['export default process;', ...members.map(lazily)].join('\n'),
    }));
  },
};

/** Ink reads DEV from its own import of `process`, which `define` cannot reach, and then awaits at top level. */
const dropInkDevtools: Plugin = {
  name: 'drop-ink-devtools',
  setup: (bundler): void =>
    bundler.onLoad({ filter: /ink[\\/]build[\\/](ink|reconciler)\.js$/ }, (file) => ({
      contents: readFileSync(file.path, 'utf8').replaceAll("process.env['DEV'] === 'true'", 'false'),
    })),
};

/** Ink forgets the strings that it has parsed after each frame, though the next has nearly all of them again. */
const keepInkCaches: Plugin = {
  name: 'keep-ink-caches',
  setup: (bundler): void =>
    bundler.onLoad({ filter: /ink[\\/]build[\\/]output\.js$/ }, (file) => {
      const reuse = 'caches = (kept = kept?.styledChars.size < 1000 ? kept : new OutputCaches());';
      return { contents: `let kept;${readFileSync(file.path, 'utf8').replace('caches = new OutputCaches();', reuse)}` };
    }),
};

const common: BuildOptions = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', minify };

const { outputFiles = [], metafile } = await build({
  ...common,
  entryPoints: ['src/cli.tsx', ...globSync('src/**/*.worker.ts', { cwd: root })],
  entryNames: '[name]',
  outdir: path.join(dist, 'chunks'),
  format: 'esm',
  splitting: true,
  write: false,
  metafile: true,
  mainFields: ['module', 'main'],
  legalComments: 'none',
  external: ['koffi', 'pyodide', 'web-ifc', 'react-devtools-core'],
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [evaluateStaticModules, deferYoga, dropInkDevtools, keepInkCaches, useGlobalProcess],
});

rmSync(dist, { recursive: true, force: true });
mkdirSync(path.join(dist, 'chunks'), { recursive: true });
const buildId = createHash('sha256');
for (const file of outputFiles) {
  // esbuild splits only ES modules, and Node 20 can cache the compiled code of scripts only.
  const { code } = await transform(file.text, {
    format: 'cjs',
    target: 'node20',
    minify,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
    banner: '"use strict";',
  });
  writeFileSync(file.path, code);
  buildId.update(code);
}

await build({
  ...common,
  entryPoints: ['src/launch.ts'],
  format: 'cjs',
  write: false,
  banner: { js: '#!/usr/bin/env node' },
  define: { BUILD_ID: JSON.stringify(buildId.digest('hex').slice(0, 12)), 'import.meta.dirname': '__dirname' },
}).then((launcher) => writeFileSync(path.join(dist, 'cli.js'), launcher.outputFiles?.[0]?.text ?? '', { mode: 0o755 }));
writeFileSync(path.join(dist, 'package.json'), '{"type":"commonjs"}\n');
writeNotices(root, Object.keys(metafile?.inputs ?? {}), path.join(dist, 'THIRD-PARTY-NOTICES.txt'));

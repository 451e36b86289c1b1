import path from 'node:path';
import { buildSync } from 'esbuild';

/** A module under src/, as a script for `bundleScript` imports it. */
export const sourceUrl = (file: string) => path.join(import.meta.dirname, '../../src', file).replaceAll('\\', '/');

/** Bundles a script that calls the source directly, for tests that need it in a process of its own. */
export const bundleScript = (sandbox, contents: string) => {
  const outfile = path.join(sandbox.root, 'script.cjs');
  const resolveDir = import.meta.dirname;
  const alias = { koffi: path.join(resolveDir, '../../node_modules/koffi') };
  const options = { bundle: true, platform: 'node', logLevel: 'error', external: [alias.koffi], alias } as const;
  buildSync({ ...options, stdin: { contents, resolveDir }, outfile });
  return outfile;
};

export const startScript = (sandbox, contents: string) => sandbox.node([bundleScript(sandbox, contents)]);

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cliPath } from '../../src/platform/paths.ts';

// Socket paths are limited to about 100 bytes, so sandboxes never nest.
const systemTemp = process.platform === 'win32' ? os.tmpdir() : '/tmp';
const { SystemRoot } = process.env;

export type Sandbox = ReturnType<typeof createSandbox>;

/** A throwaway account: its own HOME, APPDATA, ProgramData, TMPDIR and an empty PATH. */
export const createSandbox = () => {
  const root = realpathSync(mkdtempSync(path.join(systemTemp, 'prt-')));
  const folder = (...parts) => {
    mkdirSync(path.join(root, ...parts), { recursive: true });
    return path.join(root, ...parts);
  };
  const env: Record<string, string> = {
    HOME: folder('user'),
    USERPROFILE: folder('user'),
    APPDATA: folder('user', 'AppData', 'Roaming'),
    LOCALAPPDATA: folder('user', 'AppData', 'Local'),
    ProgramData: folder('ProgramData'),
    ProgramFiles: folder('ProgramFiles'),
    TMPDIR: folder('tmp'),
    TEMP: folder('tmp'),
    TMP: folder('tmp'),
    PATH: folder('bin'),
    ...(SystemRoot && { SystemRoot }),
  };
  const cwd = folder('project');
  const cleanups: (() => unknown)[] = [];

  /** Starts Node with these arguments. The process ends with the sandbox. */
  const node = (args: string[], options = {}) => {
    const child = spawn(process.execPath, args, { cwd, ...options, env: { ...env, ...options.env } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    child.stdin?.on('error', () => {});
    const ended = once(child, 'close').then(([code]) => ({
      code,
      ...output,
      get json() {
        return JSON.parse(output.stdout);
      },
    }));
    cleanups.push(() => child.kill('SIGKILL') && once(child, 'exit'));
    return Object.assign(child, { output, ended });
  };

  /** Starts the built program. `output` fills as it prints; `ended` gives `{code, stdout, stderr, json}`. */
  const start = (args: string[], options = {}) => node([cliPath(), ...args], options);

  return {
    root,
    env,
    cwd,
    home: path.join(env.HOME, '.pyrevit-tui'),
    pyrevit: path.join(env.APPDATA, 'pyRevit'),
    node,
    start,
    /** Runs the built program to its end. */
    run: (args: string[], { input = '', ...options } = {}) => {
      const child = start(args, options);
      child.stdin.end(input);
      return child.ended;
    },
    /** Writes a file, relative to the project folder unless absolute, and returns its path. */
    write: (file: string, content: string | Uint8Array) => {
      const target = path.resolve(cwd, file);
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, content);
      return target;
    },
    /** Makes this process live in the sandbox, for tests that call the source directly. */
    enter: () => {
      for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name];
      Object.assign(process.env, env);
    },
    onDispose: (cleanup: () => unknown) => cleanups.push(cleanup),
    dispose: async () => {
      for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
};

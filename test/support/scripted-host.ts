// Scripted pyRevit hosts. They are written from the host's wire and on-disk contract alone and share no code with
// src/, so they cannot repeat our client's mistakes. They run the Python that we send, with the
// traps of pyRevit's runner, and a test may say what else each request does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findPython } from './python.ts';
import type { Sandbox } from './sandbox.ts';
import { parse } from './scripted-host/json.mjs';
import type { Directive, FaultMix, HostEvent, HostOptions, HostState } from './scripted-host/types.ts';

export { writeRunFolders } from './scripted-host/history.mjs';

export const generations = ['R', 'S', 'D', 'K'] as const;

/** With these a run ends before the first line of the caller's own script. */
const REFUSALS = ['document_changed', 'ambiguous_document', 'preview_unsafe'];

/** Starts a process named Revit that registers itself and serves its pipe. It ends with the sandbox. */
export const startScriptedHost = async (sandbox: Sandbox, options: HostOptions = {}) => {
  const { generation = 'S', year = 2025, processName = 'Revit' } = options;
  const agentDir = options.agentDir ?? path.join(sandbox.pyrevit, 'agent');
  const ledger = path.join(mkdtempSync(path.join(sandbox.root, 'host-')), 'ledger.jsonl');
  writeFileSync(ledger, '');

  const child = spawn(
    executableNamed(sandbox, processName),
    [path.join(import.meta.dirname, '../support/scripted-host/revit.mjs')],
    {
      env: sandbox.env,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    },
  );
  const exited = once(child, 'exit');
  const kill = async () => void (child.kill('SIGKILL') && (await exited));
  sandbox.onDispose(kill);

  const control = controlChannel(child);
  const { pipe, address, instanceFile } = await control('start', {
    python: machinePython(),
    ...options,
    generation,
    year: String(year),
    processName,
    agentDir,
    ledger,
  });

  const events = (name?: HostEvent['event'], which = ''): HostEvent[] =>
    readFileSync(ledger, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map(parse)
      .filter(({ event }) => !name || event === name)
      .filter(({ id, script }) => !which || id === which || script?.includes(which));

  return {
    generation,
    year: String(year),
    pid: child.pid as number,
    /** The bare pipe name, and the path that `net.connect` takes. */
    pipe,
    address,
    instanceFile,
    agentDir,
    runsDir: path.join(agentDir, 'runs'),
    exited,

    /** Changes what Revit looks like from now on. `dialog: 'Save reminder'` blocks the main thread until `null`. */
    set: (state: HostState) => control('set', state),
    /** Each directive steers one coming request: the next `run`, or the next of its `method`. */
    next: (...directives: Directive[]) => control('next', directives),
    /** Steers every coming request of the directive's `method` (default `run`) whose line contains `matching`. */
    always: (directive: Directive) => control('always', directive),
    /** Hits a share of coming runs with seeded faults. `null` stops it. */
    faults: (mix: FaultMix | null) => control('faults', mix),
    /** Waits for the Keep/Discard prompt and answers it. */
    answer: (choice: 'keep' | 'discard') => control('resume', { at: 'prompt', choice }),
    /** Waits for a request that is stopped by `hold`, `hung` or `settings_prompt`, and lets it go on. */
    release: () => control('resume', { at: 'hold' }),
    /** A crash: the instance file stays behind. */
    kill,
    /** Revit closes: the instance file goes. */
    stop: async () => void (await Promise.all([control('stop').catch(() => {}), exited])),

    // The host's own account. It is kept on disk, so it outlives the process.
    events,
    /** Every request line as it arrived. */
    lines: () => events('request').map(({ line }) => line),
    /** Parsed requests, optionally of one method. Integers past 2^53 are bigints. */
    requests: (method?: string) =>
      events('request')
        .filter((event) => event.method !== undefined && (!method || event.method === method))
        .map(({ line }) => parse(line)),
    /** How many scripts began: in all, or those with this request id or with this text in their script. */
    executions: (which?: string) =>
      events('started', which).length - events('finished', which).filter(({ type }) => REFUSALS.includes(type)).length,
    commits: (which?: string) => events('committed', which).length,
    /** Waits until the event has happened `count` times, and gives the last of them. */
    waitFor: async (name: HostEvent['event'], { which = '', count = 1 } = {}) => {
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(10)) {
        const event = events(name, which)[count - 1];
        if (event) return event;
      }
      throw new Error(`The scripted host never reported "${name}" ${which}`);
    },
  };
};

/** Tests have an empty PATH, so vitest.config.ts looks for it. Under Wine there is none, and no script runs. */
const machinePython = () => {
  const found = process.env.VITEST_PYTHON ?? findPython();
  return found ? [found, '-I', '-S', '-B'] : undefined;
};

/** Windows names a process after its file; elsewhere the host sets its own title. */
const executableNamed = (sandbox: Sandbox, name: string) => {
  if (process.platform !== 'win32') return process.execPath;
  const file = path.join(sandbox.root, `${name}.exe`);
  // A hard link could not be deleted while node.exe runs, and Wine would name the process after node.exe.
  if (!existsSync(file)) copyFileSync(process.execPath, file);
  return file;
};

const controlChannel = (child) => {
  const open = new Map();
  let serial = 0;
  child.on('message', ({ call, value }) => {
    open.get(call).resolve(value);
    open.delete(call);
  });
  child.on('exit', (code) => {
    for (const { reject } of open.values()) reject(new Error(`The scripted host has ended (${code ?? 'killed'})`));
  });
  return (command: string, argument?: unknown) =>
    new Promise<Record<string, string>>((resolve, reject) => {
      open.set(++serial, { resolve, reject });
      child.send({ call: serial, command, argument }, (error) => error && reject(error));
    });
};

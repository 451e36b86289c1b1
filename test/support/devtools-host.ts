// Scripted RevitDevTool hosts, each a process of its own. They run nothing: a test says what each tool answers.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Sandbox } from './sandbox.ts';

/** `initialize-only` is an SDK host that knows no 2026 revision. */
export const devtoolsGenerations = ['sdk', 'hand-written', 'initialize-only'] as const;

export const readTool = (name: string, more = {}) => ({
  name,
  description: `Does ${name}`,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: true },
  ...more,
});

export const changeTool = (name: string, more = {}) => readTool(name, { annotations: undefined, ...more });

/**
 * Options, which `set` changes later: `generation`, `app`, `version`, `tools`, `resources`, `resourceTemplates`,
 * `pageSize`, `silent`, `failsLists`, `listDelayMs`, `pipe`, `namedPid`, and `replies`, by tool name: `{result}`, `{rawResult}`,
 * `{error: code}`, `{asks: inputRequests}`, `{dies}` or `{holds}`, which lasts until `release`.
 */
export const startDevtoolsHost = async (sandbox: Sandbox, options = {}) => {
  const ledger = path.join(mkdtempSync(path.join(sandbox.root, 'devtools-')), 'ledger.jsonl');
  writeFileSync(ledger, '');
  const child = sandbox.node([path.join(import.meta.dirname, '../support/devtools-host/host.mjs')], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const control = async (command: string, given?: object) => {
    child.send({ command, given });
    return (await once(child, 'message'))[0].value;
  };
  const pipe: string = await control('start', { generation: 'sdk', app: 'Revit', version: '2026', ledger, ...options });
  return {
    pid: child.pid as number,
    pipe,
    /** Notifies the clients that listen, unless `quietly`. */
    set: (changes: object) => control('set', changes),
    release: () => control('release'),
    kill: async () => void (child.kill('SIGKILL') && (await once(child, 'exit'))),
    /** `connected`, `closed`, `ran`, or a method that it received. */
    events: (name: string) =>
      readFileSync(ledger, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter(({ event }) => event === name),
  };
};

import type { TestContext } from 'node:test';
import type { Directive, HostOptions } from '../../support/scripted-host/types.ts';
import { startScriptedHost } from '../../support/scripted-host.ts';
import { windowsSandbox } from './sandbox.ts';

/** A sandbox with one scripted host, and the built program's `agent` commands. */
export const commandLineAndHost = async (t: TestContext, options: HostOptions = {}) => {
  const sandbox = windowsSandbox(t);
  const host = await startScriptedHost(sandbox, options);

  /** Starts `agent run` on a change. `ended` gives its exit code and output. */
  const change = (script: string, directive: Directive = {}) => {
    const child = sandbox.start([
      'agent',
      'run',
      '-',
      '--mode=modify',
      `--inputs=${JSON.stringify({ host: directive })}`,
    ]);
    child.stdin.end(script);
    return child;
  };
  const show = async (id: string) => (await sandbox.run(['agent', 'show', id, '--json'])).json;
  const status = async () => (await sandbox.run(['agent', 'status', '--json'])).json;
  return { sandbox, host, change, show, status };
};

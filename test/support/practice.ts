import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { parseJson, stringifyJson } from '../../src/platform/json.ts';

export type Practice = Awaited<ReturnType<typeof startPractice>>;

/** Starts `pyrevit-tui practice` in the sandbox, on the sample building unless `models` are given. */
export const startPractice = async (sandbox, { models = [], policy = undefined, env = {}, flags = [] } = {}) => {
  const child = sandbox.start(['practice', '--json', ...(policy ? [`--policy=${policy}`] : []), ...flags, ...models], {
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  await Promise.race([once(child.stdout, 'data'), child.ended]);
  if (!child.output.stdout.startsWith('{"ready"')) {
    throw new Error(`The practice host did not start: ${(await child.ended).stderr}`);
  }
  const name = `pyrevit-agent-${child.pid}`;
  const pipe =
    process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : path.join(sandbox.env.TMPDIR, `CoreFxPipe_${name}`);

  /** Sends one line as it is, and gives the parsed reply. */
  const sendLine = async (line: string) => {
    const socket = connect(pipe);
    socket.write(`${line}\n`);
    try {
      for await (const reply of createInterface(socket)) return parseJson(reply);
      throw new Error(`The practice host hung up: ${child.output.stderr}`);
    } finally {
      socket.destroy();
    }
  };

  /** Gives the result. A JSON-RPC error is thrown, with its `code` and the members of its `data`. */
  const call = async (method: string, params = {}, id = `req-${randomBytes(6).toString('hex')}`) => {
    const { result, error } = await sendLine(stringifyJson({ jsonrpc: '2.0', id, method, params }));
    if (error) throw Object.assign(new Error(error.message), { code: error.code }, error.data);
    return result;
  };

  /** The whole response of a run. */
  const run = (script: string, params = {}) => call('run', { script, ...params });

  return {
    pid: child.pid as number,
    pipe,
    child,
    sendLine,
    call,
    run,
    /** The `result` of a run that must end well. */
    query: async (script: string, params = {}) => {
      const response = await run(script, params);
      if (response.status !== 'ok')
        throw new Error(response.error?.traceback ?? response.error?.message ?? response.status);
      return response.result;
    },
    stop: async () => {
      if (!child.connected) return;
      child.disconnect();
      await once(child, 'exit');
    },
  };
};

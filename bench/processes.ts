import { cliPath } from '../src/platform/paths.ts';
import { time } from './measure.ts';

/** Milliseconds for one command of ours, which must succeed. */
export const timeCommand = (sandbox, args: string[]): Promise<number> =>
  time(async () => {
    const { code, stderr } = await sandbox.run(args);
    if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}: ${stderr}`);
  });

export const timeBareNode = (sandbox): Promise<number> => time(() => sandbox.node(['-e', '']).ended);

/** Peak resident MB of one command of ours. */
export const commandMemory = async (sandbox, args: string[]): Promise<number> => {
  const report = sandbox.write(
    'memory.cjs',
    "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));",
  );
  const { stderr } = await sandbox.node(['--require', report, cliPath(), ...args]).ended;
  return Number(stderr.match(/peak (\d+)/)[1]) / 1024;
};

/** Speaks MCP to a Node program with no client library in between, whose own cost would flatter every ratio. */
export const rawMcp = (sandbox, args: string[]) => {
  const child = sandbox.node(args);
  child.stdout.removeAllListeners('data');
  const waiting = new Map();
  let buffered = '';
  child.stdout.on('data', (text: string) => {
    buffered += text;
    if (!text.includes('\n')) return;
    const lines = buffered.split('\n');
    buffered = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) waiting.get(message.id)?.(message);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const ask = async (method: string, params = {}) => {
    const id = waiting.size;
    const { result, error } = await new Promise((resolve) => {
      waiting.set(id, resolve);
      send({ id, method, params });
    });
    if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
    return result;
  };
  const ready = ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  }).then(() => send({ method: 'notifications/initialized' }));
  return {
    pid: child.pid,
    ready,
    ask,
    call: (name: string, input = {}) => ask('tools/call', { name, arguments: input }),
    close: () => {
      child.stdin.end();
      return child.ended;
    },
  };
};

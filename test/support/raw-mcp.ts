import { createInterface } from 'node:readline';

/** A client that writes its own messages, for timings that the SDK's client cannot be made to have. */
export const connectRawMcp = async (sandbox, { name = 'test-agent', args = [] } = {}) => {
  const child = sandbox.start(['mcp', ...args]);
  const waiting = new Map();
  createInterface(child.stdout).on('line', (line) => {
    const { id, result } = JSON.parse(line);
    waiting.get(id)?.(result);
  });
  const write = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let lastId = 0;
  const request = (method, params) => {
    const id = ++lastId;
    write({ id, method, params });
    const answered = new Promise((resolve) => waiting.set(id, resolve));
    return { id, result: Promise.race([answered, child.ended.then(() => undefined)]) };
  };
  const clientInfo = { name, version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }).result;
  write({ method: 'notifications/initialized' });

  /** `reply` is undefined if the server ends first. */
  const send = (tool: string, input = {}) => {
    const { id, result } = request('tools/call', { name: tool, arguments: input });
    return {
      reply: result.then((given) => given && JSON.parse(given.content[0].text)),
      cancel: () => write({ method: 'notifications/cancelled', params: { requestId: id } }),
    };
  };
  return { child, send, call: (tool: string, input = {}) => send(tool, input).reply };
};

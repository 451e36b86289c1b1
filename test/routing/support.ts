import { test as anywhere, vi } from 'vitest';
import { startDevtoolsHost } from '../support/devtools-host.ts';
import { connectMcp } from '../support/mcp.ts';
import { testSandbox } from '../support/test-sandbox.ts';

/** Windows has one namespace of pipes, so a search there would find other tests' hosts, or a real Revit. See test/windows. */
export const test = process.platform === 'win32' ? anywhere.skip : anywhere;

export const until = <T>(read: () => T | Promise<T>) => vi.waitUntil(read, { timeout: 40_000, interval: 25 });

export const approves = () => ({ action: 'accept', content: { approve: true } });

/** A server, with `find` for the id of the best hit and `invoke` to call that hit. */
export const connectAgent = async (sandbox, options = {}) => {
  const agent = await connectMcp(sandbox, options);
  const search = async (query = '', more = {}) => (await agent.call('search_host_tools', { query, ...more })).json;
  const find = (name: string): Promise<string> =>
    until(async () => (await search(name)).hits.find((hit) => hit.name === name)?.id);
  const invoke = async (name: string, given?: object, more = {}) =>
    agent.call('invoke_host_tool', { id: await find(name), arguments: given, ...more });
  return { ...agent, search, find, invoke };
};

export const routedSetup = async (hostOptions = {}, agentOptions = {}) => {
  const sandbox = testSandbox();
  const [host, agent] = await Promise.all([
    startDevtoolsHost(sandbox, hostOptions),
    connectAgent(sandbox, agentOptions),
  ]);
  const show = async (id: string) => (await sandbox.run(['agent', 'show', id, '--json'])).json;
  return { sandbox, host, show, ...agent };
};

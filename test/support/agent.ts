import { unframe } from '../../src/frame/unframe.ts';
import { connectMcp } from './mcp.ts';
import { startScriptedHost } from './scripted-host.ts';
import { testSandbox } from './test-sandbox.ts';

/** A sandbox with one scripted host and one MCP server. `show` is `agent show --json` from another process. */
export const agentAndHost = async (hostOptions = {}, serverOptions = {}) => {
  const sandbox = testSandbox();
  const [host, mcp] = await Promise.all([startScriptedHost(sandbox, hostOptions), connectMcp(sandbox, serverOptions)]);
  const show = async (id: string) => (await sandbox.run(['agent', 'show', id, '--json'])).json;
  return { sandbox, host, mcp, call: mcp.call, show };
};

export const setSettings = (sandbox, settings) =>
  sandbox.write(`${sandbox.home}/settings.json`, JSON.stringify(settings));

/** Arguments of `run_modify` for the scripted host's first document. `directive` steers the host. */
export const change = (script = 'x = 1', directive = {}) => ({
  script,
  title: 'A change',
  document: 'Clinic',
  inputs: { host: directive },
});

/** The params of each run that reached the host, with the script frame taken off. */
export const runsSentTo = (host) =>
  host.requests('run').map(({ params }) => ({ ...params, ...unframe(params.script, params.inputs) }));

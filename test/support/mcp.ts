import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cliPath } from '../../src/platform/paths.ts';

/**
 * Starts `pyrevit-tui mcp` and connects the SDK's client to it. `call` gives `{text, json, isError, content}`.
 * `onElicit` makes it a client that can ask its user.
 */
export const connectMcp = async (
  sandbox,
  { args = [], name = 'test-agent', era = 'modern', env = {}, onElicit, cli = cliPath() } = {},
) => {
  const client = new Client(
    { name, version: '1.0.0' },
    {
      capabilities: onElicit ? { elicitation: { form: {} } } : {},
      ...(era === 'modern' && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (onElicit) client.setRequestHandler('elicitation/create', (request) => onElicit(request.params));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cli, 'mcp', ...args],
    env: { ...sandbox.env, ...env },
    cwd: sandbox.cwd,
  });
  sandbox.onDispose(() => client.close());
  await client.connect(transport);

  const call = async (tool: string, input = {}, options = {}) => {
    const result = await client.callTool({ name: tool, arguments: input }, { timeout: 120_000, ...options });
    const text = result.content.find((block) => block.type === 'text')?.text ?? '';
    return {
      ...result,
      isError: result.isError === true,
      text,
      get json() {
        return JSON.parse(text);
      },
    };
  };
  return { client, call, pid: transport.pid, close: () => client.close() };
};

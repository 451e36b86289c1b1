import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { isJsonObject, type JsonObject, parseJson } from '../../platform/json.ts';
import { cliPath } from '../../platform/paths.ts';
import { version } from '../../platform/version.static.ts';

export type Agent = { call: (tool: string, input: JsonObject) => Promise<JsonObject>; close: () => Promise<void> };

const CALL_MS = 180_000;

/** A real MCP client of `pyrevit-tui mcp`. Like any agent, it collects a long call with `get_run`. */
export const connectAgent = async (): Promise<Agent> => {
  const client = new Client({ name: 'demo-agent', version });
  const env = Object.fromEntries(Object.entries(process.env).map(([name, value = '']) => [name, value]));
  const args = [cliPath(), 'mcp', '--revit=practice'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));

  const callOnce = async (name: string, input: JsonObject): Promise<JsonObject> => {
    const { content } = await client.callTool({ name, arguments: input }, { timeout: CALL_MS });
    const reply = parseJson(content.find((block) => block.type === 'text')?.text ?? '{}');
    return isJsonObject(reply) ? reply : {};
  };
  const call = async (tool: string, input: JsonObject): Promise<JsonObject> => {
    let reply = await callOnce(tool, input);
    while (reply.status === 'running') reply = await callOnce('get_run', { run_id: reply.request_id, wait_s: 45 });
    return reply;
  };
  return { call, close: () => client.close() };
};

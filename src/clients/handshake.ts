import { errorMessage, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { version } from '../platform/version.static.ts';
import { readConfig } from './config.ts';
import { isOurs, isSameFile, readLaunch } from './entry.ts';
import { lastingNode } from './launcher.ts';
import type { ClientId } from './names.ts';
import { CLIENTS } from './table.ts';

export type Registration = { client: ClientId; scope: 'user' | 'project'; file: string };

export type Handshake = { ms: number; tools: number; server_version?: string };

/**
 * Starts the registered command as the client would, and lists its tools, which asks nothing of Revit. Fails with
 * `handshake_failed`, or with `not_ours` for an entry that must not be run.
 */
export const handshake = async (
  registration: Registration,
  timeoutMs: number = 15_000,
  signal?: AbortSignal,
): Promise<Handshake> => {
  const server = serverOf(registration);
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/client'),
    import('@modelcontextprotocol/client/stdio'),
  ]);
  const transport = new StdioClientTransport({ ...server, stderr: 'pipe' });
  let complaint = '';
  transport.stderr?.on('data', (chunk: Buffer) => {
    complaint = (complaint + chunk.toString()).slice(0, 2000);
  });
  const client = new Client({ name: 'pyrevit-tui-doctor', version });
  const start = performance.now();
  try {
    await client.connect(transport, { timeout: timeoutMs, signal });
    const { tools } = await client.listTools(undefined, { timeout: timeoutMs, signal });
    const ms = Math.round(performance.now() - start);
    return { ms, tools: tools.length, server_version: client.getServerVersion()?.version };
  } catch (error) {
    signal?.throwIfAborted();
    const { client: id, scope, file } = registration;
    const cause = complaint.trim().split(/\r?\n/)[0] || errorMessage(error);
    const flags = `${id}${scope === 'project' ? ' --project' : ''}`;
    throw new Failure(
      'handshake_failed',
      `The server registered in ${file} did not answer (${cause}). Run "pyrevit-tui mcp uninstall ${flags}", then install it again.`,
    );
  } finally {
    await client.close();
  }
};

type Server = { command: string; args: string[]; env: Record<string, string> };

const serverOf = ({ client, scope, file }: Registration): Server => {
  const { entry = {} } = readConfig(CLIENTS[client], file);
  const launch = readLaunch(entry);
  // A project's file may come from anyone, so it gets to choose neither the program nor its variables.
  const isTrusted = scope === 'user' || (launch?.nodeFlags.length === 0 && isSameFile(launch.command, lastingNode()));
  if (!launch?.script || !isOurs(launch) || !isTrusted)
    throw new Failure('not_ours', `The entry in ${file} does not start this install, so it was not run.`);
  const own = scope === 'user' ? (entry.env ?? entry.environment) : undefined;
  const variables = Object.entries({ ...inherited(entry), ...(isJsonObject(own) ? own : {}) });
  return {
    command: launch.command,
    args: [...launch.nodeFlags, launch.script, 'mcp', ...launch.flags],
    env: Object.fromEntries(variables.filter((pair): pair is [string, string] => typeof pair[1] === 'string')),
  };
};

/** An entry that lists `env_vars` gets only those, beside the few that the SDK always passes. */
const inherited = ({ env_vars: names }: JsonObject): JsonObject =>
  Array.isArray(names) ? Object.fromEntries(names.map((name) => [name, process.env[String(name)]])) : process.env;

import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
  type Result,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../platform/version.static.ts';
import { catalog } from './catalog.static.ts';
import type { Dispatcher, Incoming, ServerOptions } from './dispatch.ts';
import { instructions } from './instructions.ts';
import { servePrompts } from './prompts.ts';
import { log, StdioTransport } from './stdio.ts';

/** Clients ask for these whatever a server declares, and show their user an error that is answered. */
const EMPTY_ANSWERS = new Map<string, Result>([
  ['resources/list', { resources: [] }],
  ['resources/templates/list', { resourceTemplates: [] }],
  ['prompts/list', { prompts: [] }],
  ['completion/complete', { completion: { values: [] } }],
  ['logging/setLevel', {}],
]);

/** Serves both protocol eras on stdio until the client goes. Nothing here touches Revit or loads a tool. */
export const serve = (options: ServerOptions): void => {
  const offered = catalog.filter(({ toolset }) => options.toolsets.includes(toolset));
  const toolsetOf = new Map(offered.flatMap(({ toolset, tools }) => tools.map(({ name }) => [name, toolset] as const)));
  const tools = offered.flatMap((each) => each.tools);
  let dispatcher: Promise<Dispatcher> | undefined;

  const createServer = (): Server => {
    const server = new Server(
      { name: 'pyrevit-tui', title: 'pyRevit', version },
      { capabilities: { tools: { listChanged: false } }, instructions: instructions(options.toolsets) },
    );
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', async ({ params }, mcp) => {
      dispatcher ??= import('./dispatch.ts').then(({ Dispatcher }) => new Dispatcher(options, toolsetOf));
      const read = (await import('./incoming.ts')).readCall(tools, params.name, params.arguments ?? {});
      if ('refusal' in read) return read.refusal;
      return (await dispatcher).call({ name: params.name, input: read.input, mcp, ...whoCalls(server, mcp) });
    });
    server.fallbackRequestHandler = async ({ method }): Promise<Result> => {
      const answer = EMPTY_ANSWERS.get(method);
      if (answer) return answer;
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found');
    };
    server.onerror = logError;
    if (options.toolsets.includes('hosts')) servePrompts(server);
    return server;
  };

  // Exiting is all it takes: what was queued can then never run, and what was sent is settled by whoever looks next.
  const exit = (): void => process.exit(0);
  serveStdio(createServer, { transport: new StdioTransport(exit), onerror: logError });
  if (process.stdin.isTTY) log('This is the server, which a client starts. To register it: pyrevit-tui mcp install');
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, exit);
};

const logError = (error: Error): void => log(error.message);

type Envelope = { [CLIENT_INFO_META_KEY]?: Implementation; [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities };

/** The new era says it with each request, the old one once. */
const whoCalls = (server: Server, mcp: ServerContext): Pick<Incoming, 'client' | 'canElicit'> => {
  const envelope: Envelope = mcp.mcpReq.envelope ?? {};
  const { elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return {
    client: (envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name ?? 'mcp',
    canElicit: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
  };
};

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
import { asFailure } from '../platform/errors.ts';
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
  const tools = catalog.flatMap((each) => (options.toolsets.includes(each.toolset) ? each.tools : []));
  let dispatcher: Promise<Dispatcher> | undefined;

  // Exiting is all it takes: what was queued can then never run, and what was sent is settled by whoever looks next.
  const exit = (): void => process.exit(0);
  const transport = new StdioTransport(exit);

  const createServer = (): Server => {
    const server = new Server(
      { name: 'pyrevit-tui', title: 'pyRevit', version },
      { capabilities: { tools: { listChanged: false } }, instructions: instructions(options.toolsets) },
    );
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', async ({ params }, mcp) => {
      dispatcher ??= import('./dispatch.ts').then(
        ({ Dispatcher }) => new Dispatcher(options, tools, transport),
        (error: unknown) => Promise.reject(asFailure(error)),
      );
      return (await dispatcher).call({
        name: params.name,
        input: params.arguments ?? {},
        mcp,
        ...whoCalls(server, mcp),
      });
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

  serveStdio(createServer, { transport, onerror: logError });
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

import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../platform/version.static.ts';
import { catalog } from './catalog.static.ts';
import type { Dispatcher, Incoming, ServerOptions } from './dispatch.ts';
import { instructions } from './instructions.ts';
import { servePrompts } from './prompts.ts';

// Above the host's own limit on a request, so that the caller gets that error and not a closed connection.
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/** Serves both protocol eras on stdio until the client goes. Nothing here touches Revit or loads a tool. */
export const serve = (options: ServerOptions): void => {
  const offered = catalog.filter(({ toolset }) => options.toolsets.includes(toolset));
  const toolsetOf = new Map(offered.flatMap(({ toolset, tools }) => tools.map(({ name }) => [name, toolset] as const)));
  let dispatcher: Promise<Dispatcher> | undefined;

  const createServer = (): Server => {
    const server = new Server(
      { name: 'pyrevit-tui', title: 'pyRevit', version },
      { capabilities: { tools: { listChanged: false } }, instructions: instructions(options.toolsets) },
    );
    server.setRequestHandler('tools/list', () => ({ tools: offered.flatMap(({ tools }) => tools) }));
    server.setRequestHandler('tools/call', async ({ params }, mcp) => {
      dispatcher ??= import('./dispatch.ts').then(({ Dispatcher }) => new Dispatcher(options, toolsetOf));
      return (await dispatcher).call({
        name: params.name,
        input: params.arguments ?? {},
        mcp,
        ...whoCalls(server, mcp),
      });
    });
    if (options.toolsets.includes('hosts')) servePrompts(server);
    return server;
  };

  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  serveStdio(createServer, { transport });
  // Exiting is all it takes: what was queued can then never run, and what was sent is settled by whoever looks next.
  const exit = (): void => process.exit(0);
  transport.onclose = (): void => void process.stdout.write('', exit);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, exit);
};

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

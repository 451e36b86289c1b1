import type { Socket } from 'node:net';
import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
  UriTemplate,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { REQUEST_ID_META } from '../../pipe/devtools.ts';
import { LineTransport } from '../../pipe/line-transport.ts';
import { TOOLSETS_METHOD, toolsetsOrderSchema } from '../../pipe/toolsets-order.ts';
import { asFailure } from '../../platform/errors.ts';
import { version } from '../../platform/version.static.ts';
import type { Call } from './offer.ts';
import type { Registry } from './registry.ts';

/** One SDK server for this connection, in whichever era its client speaks. */
export const serveConnection = (socket: Socket, registry: Registry): void => {
  const createServer = (): Server => {
    const server = new Server(
      { name: 'pyrevit-tui.practice', title: 'The practice host, not Revit', version },
      { capabilities: { tools: { listChanged: true }, resources: { listChanged: true, subscribe: false } } },
    );
    answerFrom(registry, server);
    server.onclose = registry.watch((list) => {
      (list === 'tools' ? server.sendToolListChanged() : server.sendResourceListChanged()).catch(() => {});
    });
    return server;
  };
  serveStdio(createServer, { transport: new LineTransport(socket) });
};

const answerFrom = (registry: Registry, server: Server): void => {
  const listed = <T>(offers: { listed: T }[]): T[] => offers.map((offer) => offer.listed);
  server.setRequestHandler('tools/list', () => ({ tools: listed(registry.offers.tools) }));
  server.setRequestHandler('resources/list', () => ({ resources: listed(registry.offers.resources) }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: listed(registry.offers.templates),
  }));

  server.setRequestHandler('tools/call', async ({ params: { name, arguments: given = {} } }, context) => {
    const tool = registry.offers.tools.find((offer) => offer.listed.name === name);
    if (!tool) throw unknown('tool', name);
    try {
      return await tool.call(given, callOf(registry, context));
    } catch (error) {
      return { content: [{ type: 'text', text: asFailure(error).message }], isError: true };
    }
  });

  server.setRequestHandler('resources/read', async ({ params: { uri } }, context) => {
    const { resources, templates } = registry.offers;
    const resource =
      resources.find((offer) => offer.listed.uri === uri) ??
      templates.find((offer) => new UriTemplate(offer.listed.uriTemplate).match(uri));
    if (!resource) throw unknown('resource', uri);
    return resource.read(uri, callOf(registry, context));
  });

  server.setRequestHandler(TOOLSETS_METHOD, { params: toolsetsOrderSchema }, async ({ action, adding }) => ({
    folders: action === 'load' ? await registry.load(adding) : registry.reports,
  }));
};

const callOf = ({ host }: Registry, { mcpReq }: ServerContext): Call => {
  const requestId = mcpReq._meta?.[REQUEST_ID_META];
  const { signal, inputResponses } = mcpReq;
  return { host, signal, inputResponses, requestId: typeof requestId === 'string' ? requestId : null };
};

const unknown = (kind: string, name: string): ProtocolError =>
  new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no ${kind} "${name.slice(0, 200)}".`);

// A scripted RevitDevTool host: the wire of either generation, by hand, sharing no code with src/ or the SDK.
import { appendFileSync, rmSync } from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

const REVISION = '2026-07-28';
const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
const IDENTITY = { name: 'DevTools.Host', version: '1.0.0' };
const CAPABILITIES = { tools: { listChanged: true }, resources: { listChanged: true, subscribe: false } };
const LISTS = { 'tools/list': 'tools', 'resources/list': 'resources', 'resources/templates/list': 'resourceTemplates' };

const state = { tools: [], resources: [], resourceTemplates: [], replies: {}, pageSize: Number.POSITIVE_INFINITY };
const sessions = new Set();
const held = [];
let server;

const note = (event, facts = {}) => appendFileSync(state.ledger, `${JSON.stringify({ event, ...facts })}\n`);
const isHandWritten = () => state.generation === 'hand-written';
const refuse = (code, message, data) => ({ error: { code, message, data } });

const answer = async (session, { id, method, params = {} }) => {
  if (method === 'initialize') {
    if (isHandWritten()) return refuse(-32601, 'Method not found');
    session.isLegacy = true;
    return { result: { protocolVersion: params.protocolVersion, capabilities: CAPABILITIES, serverInfo: IDENTITY } };
  }
  if (!session.isLegacy && state.generation === 'initialize-only') return refuse(-32601, 'Method not found');
  const requested = params._meta?.[VERSION_KEY];
  if (!session.isLegacy && !requested) return refuse(-32602, 'The protocol version is missing');
  if (!session.isLegacy && requested !== REVISION)
    return refuse(-32022, 'Unsupported version', { requested, supported: [REVISION] });

  const isBare = session.isLegacy || isHandWritten();
  const complete = (body, cacheable = false) => ({
    result: {
      ...(!isBare && { resultType: 'complete', ...(cacheable && { ttlMs: 0, cacheScope: 'private' }) }),
      ...body,
    },
  });
  if (method === 'server/discover') {
    const who = isHandWritten()
      ? { serverInfo: IDENTITY }
      : { _meta: { 'io.modelcontextprotocol/serverInfo': IDENTITY } };
    return complete(
      { resultType: 'complete', supportedVersions: [REVISION], capabilities: CAPABILITIES, ...who },
      true,
    );
  }
  if (method === 'subscriptions/listen' && !isHandWritten()) {
    session.subscription = { 'io.modelcontextprotocol/subscriptionId': id };
    const agreed = { _meta: session.subscription, notifications: params.notifications };
    return session.send({ method: 'notifications/subscriptions/acknowledged', params: agreed });
  }
  if (LISTS[method]) {
    if (state.listDelayMs) await new Promise((resolve) => setTimeout(resolve, state.listDelayMs));
    if (state.failsLists) return refuse(-32603, 'The registry is not ready');
    const [all, start] = [state[LISTS[method]], Number(params.cursor ?? 0)];
    const end = start + state.pageSize;
    return complete(
      { [LISTS[method]]: all.slice(start, end), ...(end < all.length && { nextCursor: `${end}` }) },
      true,
    );
  }
  if (method === 'resources/read')
    return complete({ contents: [{ uri: params.uri, text: `read ${params.uri}` }] }, true);
  if (method !== 'tools/call') return refuse(-32601, 'Method not found');
  if (!state.tools.some((tool) => tool?.name === params.name)) return refuse(-32602, `Unknown tool: ${params.name}`);

  const reply = state.replies[params.name] ?? {};
  if (reply.error) return refuse(reply.error, 'Scripted error');
  if (reply.asks && !params.inputResponses)
    return { result: { resultType: 'input_required', inputRequests: reply.asks, requestState: 'host-state' } };
  note('ran', { name: params.name });
  if (reply.dies) process.kill(process.pid, 'SIGKILL');
  if (reply.holds) await new Promise((release) => held.push(release));
  if (session.cancelled.has(id)) return undefined;
  if (reply.rawResult) return void session.socket.write(`{"jsonrpc":"2.0","id":${id},"result":${reply.rawResult}}\n`);
  return complete(reply.result ?? { content: [{ type: 'text', text: `ran ${params.name}` }] });
};

const serve = (socket) => {
  const send = (message) => void socket.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const session = { socket, send, cancelled: new Set() };
  sessions.add(session);
  note('connected');
  socket.on('error', () => {}).on('close', () => sessions.delete(session) && note('closed'));
  let last = Promise.resolve();
  const lines = createInterface(socket).on('error', () => {});
  lines.on('line', (line) => {
    const message = JSON.parse(line);
    note(message.method, { params: message.params, line });
    if (message.method === 'notifications/cancelled' && !isHandWritten())
      session.cancelled.add(message.params.requestId);
    if (message.id === undefined || state.silent) return;
    const work = async () => {
      const reply = await answer(session, message);
      if (reply) send({ id: message.id, ...reply });
    };
    last = isHandWritten() ? last.then(work) : work();
  });
};

const listen = () => {
  const pipe = state.pipe ?? `DevToolsMcp_${state.app}_${state.version}_${state.namedPid ?? process.pid}`;
  const isWindows = process.platform === 'win32';
  const address = isWindows ? `\\\\.\\pipe\\${pipe}` : path.join(os.tmpdir(), `CoreFxPipe_${pipe}`);
  if (!isWindows) rmSync(address, { force: true });
  server = net.createServer(serve);
  server.maxConnections = 8;
  return new Promise((resolve) => server.listen(address, () => resolve(pipe)));
};

const commands = {
  start: (options) => Object.assign(state, options) && listen(),
  set: ({ quietly, ...changes }) => {
    Object.assign(state, changes);
    const method = `notifications/${changes.tools ? 'tools' : 'resources'}/list_changed`;
    for (const { isLegacy, subscription, send } of quietly ? [] : sessions) {
      if (isLegacy || subscription) send({ method, ...(subscription && { params: { _meta: subscription } }) });
    }
  },
  release: () => held.splice(0).map((release) => release()),
};

process.on('message', async ({ command, given }) => process.send({ value: await commands[command](given) }));
process.on('disconnect', () => process.exit());

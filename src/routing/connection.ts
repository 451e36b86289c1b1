// One connection to one host. This is the module that loads the SDK's client, so import it lazily.
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  type JSONRPCMessage,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  UriTemplate,
} from '@modelcontextprotocol/client';
import * as z from 'zod';
import { connectPipe, type PipeServer } from '../pipe/connect.ts';
import { REQUEST_ID_META } from '../pipe/devtools.ts';
import { LineTransport } from '../pipe/line-transport.ts';
import { asFailure, errorMessage, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { version } from '../platform/version.static.ts';

export type RequestOptions = {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Our id for a call, and what to do with an answer that comes after we gave up on it. */
  call?: { requestId: string; onLateAnswer: (result: JsonObject) => void };
};

const CONNECT_MS = 500;
const ANSWER_MS = 10_000;
const ACKNOWLEDGE_MS = 250;
const WRAPPED = /^(tools|resources|practice)\//;
const COMPLETE = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const EMPTY = { ...COMPLETE, tools: [], resources: [], resourceTemplates: [], content: [], contents: [] };
const wrappedSchema = z.object({ sent: z.custom<JsonObject>(isJsonObject) });

export class Connection {
  /** Whether the host tells us when its catalog changes. */
  pushes = false;
  readonly #socket: Socket;
  readonly #transport: TolerantTransport;
  readonly #client = new Client(
    { name: 'pyrevit-tui', version },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: 'auto' }, logger: {} },
  );

  /** `onChange` is called when the catalog may have changed, and when the connection ends. */
  static async open(server: PipeServer, onChange: () => void): Promise<Connection> {
    let connection: Connection | undefined;
    try {
      connection = new Connection(await connectPipe(server, { timeoutMs: CONNECT_MS }));
      await connection.#greet(onChange);
      return connection;
    } catch (error) {
      connection?.close();
      throw explainRefusal(connection ? explain(error, ANSWER_MS) : asFailure(error));
    }
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    this.#transport = new TolerantTransport(socket);
  }

  get isOpen(): boolean {
    return !this.#socket.destroyed;
  }

  /** The result as the host sent it, unchecked. A JSON-RPC error is a `host_error` with its `code`. */
  async request(method: string, params: JsonObject, options: RequestOptions = {}): Promise<JsonObject> {
    const { signal, timeoutMs = ANSWER_MS, call } = options;
    const request = { method, params: call ? { ...params, _meta: { [REQUEST_ID_META]: call.requestId } } : params };
    try {
      return (await this.#client.request(request, wrappedSchema, { signal, timeout: timeoutMs })).sent;
    } catch (error) {
      if (call && !(error instanceof ProtocolError)) this.#transport.abandoned.set(call.requestId, call.onLateAnswer);
      if (!signal?.aborted) throw explain(error, timeoutMs);
      throw new Failure('cancelled', 'It was cancelled after it was sent, and the host may still finish it.');
    }
  }

  close(): void {
    this.#socket.destroy();
  }

  async #greet(onChange: () => void): Promise<void> {
    const client = this.#client;
    client.setNotificationHandler('notifications/tools/list_changed', onChange);
    client.setNotificationHandler('notifications/resources/list_changed', onChange);
    await client.connect(this.#transport, { timeout: ANSWER_MS });
    this.#socket.on('close', onChange);
    if (client.getProtocolEra() === 'legacy') {
      this.pushes = client.getServerCapabilities()?.tools?.listChanged === true;
      return;
    }
    const listen = async (): Promise<void> => {
      const filter = { toolsListChanged: true, resourcesListChanged: true };
      const { honoredFilter, closed } = await client.listen(filter, { timeout: ANSWER_MS });
      this.pushes = honoredFilter.toolsListChanged === true;
      onChange();
      await closed;
      this.pushes = false;
    };
    // A host that refuses, or is slow to agree, is polled meanwhile.
    const refused = listen().catch(() => {});
    await Promise.race([refused, this.#transport.acknowledged, sleep(ACKNOWLEDGE_MS, undefined, { ref: false })]);
  }
}

export const expandTemplate = (template: string, values: Record<string, string | string[]>): string => {
  try {
    return new UriTemplate(template).expand(values);
  } catch (error) {
    throw new Failure('invalid_params', `${template} cannot be filled in: ${errorMessage(error)}`);
  }
};

/**
 * The SDK refuses a whole list for one bad schema, and any result without the members that the hand-written host leaves
 * out. So it is shown an empty result, with the real one under `sent` for us to read item by item.
 */
class TolerantTransport extends LineTransport {
  readonly abandoned = new Map<unknown, (result: JsonObject) => void>();
  #acknowledge = (): void => {};
  readonly acknowledged = new Promise<void>((resolve) => {
    this.#acknowledge = resolve;
  });
  readonly #asked = new Map<unknown, { method: string; requestId: unknown }>();

  override send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && 'id' in message)
      this.#asked.set(message.id, { method: message.method, requestId: message.params?._meta?.[REQUEST_ID_META] });
    return super.send(message);
  }

  protected override receive(message: JSONRPCMessage): void {
    if ('method' in message) {
      super.receive(message);
      if (message.method === 'notifications/subscriptions/acknowledged') setImmediate(this.#acknowledge);
      return;
    }
    const { method = '', requestId } = this.#asked.get(message.id) ?? {};
    this.#asked.delete(message.id);
    if ('result' in message) {
      this.abandoned.get(requestId)?.(message.result);
      if (WRAPPED.test(method)) message.result = { ...EMPTY, sent: message.result };
      else if (method === 'server/discover') message.result = { ...COMPLETE, ...message.result };
    }
    this.abandoned.delete(requestId);
    super.receive(message);
  }
}

/** A full host refuses a connection, drops it or leaves it unread, depending on the platform. */
const explainRefusal = (failure: Failure): Failure => {
  if (!['revit_busy', 'no_answer', 'pipe_error'].includes(failure.type)) return failure;
  const cause = failure.type === 'revit_busy' ? 'It took no connection.' : failure.message;
  const advice = 'All 8 of its connections may be in use: close a client that you do not need, then try again.';
  return new Failure(failure.type, `${cause} ${advice}`, failure.details);
};

const explain = (error: unknown, timeoutMs: number): Failure => {
  if (error instanceof ProtocolError)
    return new Failure('host_error', `The host answered: ${error.message.slice(0, 2000)}`, { code: error.code });
  const code = error instanceof SdkError ? error.code : undefined;
  if (code === SdkErrorCode.RequestTimeout)
    return new Failure('no_answer', `The host was silent for ${timeoutMs / 1000} s. Look at it for an open dialog.`);
  return new Failure('pipe_error', `The connection ended without a usable answer (${errorMessage(error)}).`);
};

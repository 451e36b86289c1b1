import type { Socket } from 'node:net';
import { asFailure, Failure } from '../../platform/errors.ts';
import {
  isJsonObject,
  type JsonObject,
  parseJson,
  parseJsonKeepingFloats,
  stringifyJson,
} from '../../platform/json.ts';
import type { Call } from './methods.ts';

type Handler = (call: Call) => Promise<JsonObject>;

const MAX_CONNECTIONS = 4;
const MAX_LINE = 16_777_216;
const IDLE_MS = 30_000;
const CODES: Record<string, number> = { parse_error: -32700, internal_error: -32603, request_too_large: -32600 };

/** Serves four connections at a time. Later ones wait unread. */
export const connectionPool = (handle: Handler): ((socket: Socket) => void) => {
  const waiting: Socket[] = [];
  let served = 0;
  const serveNext = (): void => {
    const socket = served < MAX_CONNECTIONS && waiting.shift();
    if (!socket) return;
    served++;
    serve(socket, handle)
      .catch(() => {})
      .finally(() => {
        socket.destroy();
        served--;
        serveNext();
      });
  };
  return (socket): void => {
    waiting.push(socket);
    serveNext();
  };
};

/** A client that hangs up does not cancel its request, as on the real host. */
const serve = async (socket: Socket, handle: Handler): Promise<void> => {
  const send = (reply: JsonObject): Promise<unknown> =>
    new Promise((resolve) => socket.write(`${stringifyJson({ jsonrpc: '2.0', ...reply })}\n`, resolve));
  socket
    .setEncoding('utf8')
    .setTimeout(IDLE_MS)
    .on('timeout', () => socket.destroy());
  let line = '';
  for await (const chunk of socket) {
    const [first, ...rest] = String(chunk).split(/[\r\n]/);
    if (line.length <= MAX_LINE) line += first;
    for (const next of rest) {
      socket.setTimeout(0);
      if (line.trim() !== '') await send(await answer(line, handle));
      socket.setTimeout(IDLE_MS);
      line = next;
    }
  }
};

const answer = async (line: string, handle: Handler): Promise<JsonObject> => {
  let id: unknown = null;
  try {
    const call = readCall(line);
    id = call.id;
    return { id, result: { ...(await handle(call)), practice: true } };
  } catch (error) {
    const { type, message, details } = asFailure(error);
    const data = { type, ...(type === 'internal_error' && { outcome: 'unknown' }), ...details, practice: true };
    return { id, error: { code: CODES[type] ?? -32000, message, data } };
  }
};

const readCall = (line: string): Call => {
  if (line.length > MAX_LINE) {
    throw new Failure('request_too_large', `A request may have ${MAX_LINE} characters. Send less.`, {
      outcome: 'not_run',
    });
  }
  const request = parseObject(line, parseJson);
  const given = isJsonObject(request.params) ? request.params : {};
  const params = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  // To a script, 2.0 and 2 are different arguments.
  if (params.inputs && /\d\.0+\b/.test(line)) {
    const exact = parseObject(line, parseJsonKeepingFloats).params;
    if (isJsonObject(exact)) params.inputs = exact.inputs;
  }
  return { id: request.id ?? null, method: typeof request.method === 'string' ? request.method : '', params };
};

const parseObject = (line: string, parse: (text: string) => unknown): JsonObject => {
  try {
    const value = parse(line);
    if (isJsonObject(value)) return value;
  } catch {
    // Refused below.
  }
  throw new Failure('parse_error', 'A request must be one JSON object on one line.');
};

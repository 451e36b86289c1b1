import { createInterface } from 'node:readline';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { compact, isObject, parse } from './json.mjs';
import { dispatch, notRunTypes } from './methods.mjs';
import { note, Refusal, revit, since } from './state.mjs';
import { directiveFor, reach } from './steering.mjs';
import { applyState } from './user.mjs';

const idleMs = 30_000;
const longestLine = 16_777_216;
const codes = { parse_error: -32700, request_too_large: -32600, internal_error: -32603 };

/** Settles once the client has gone and its last request has ended: until then it occupies the pipe. */
export const serve = async (connection) => {
  note('connected');
  const gone = new Promise((resolve) => connection.once('close', () => resolve('gone')));
  // A Windows pipe has no half-close: a client that ends its side loses the reply.
  connection.on('error', () => {}).on('end', () => connection.destroy());
  const hangUpLater = () => setTimeout(() => connection.destroy(), idleMs);
  let idle = hangUpLater();
  let served = Promise.resolve();
  const lines = createInterface({ input: connection, crlfDelay: Number.POSITIVE_INFINITY }).on('error', () => {});
  lines.on('line', (line) => {
    if (!line.trim()) return;
    served = served.then(async () => {
      clearTimeout(idle);
      await answer(line, connection, gone);
      idle = hangUpLater();
    });
  });
  await gone;
  note('disconnected', undefined, { bytes: connection.bytesRead });
  await served;
  clearTimeout(idle);
};

const answer = async (line, connection, gone) => {
  const request = { ...readRequest(line), line, connection, gone, arrived: performance.now() };
  const directive = directiveFor(request, line);
  request.directive = directive;
  note('request', request, { line, directive });
  reach('before_start', request);
  if (directive.drop === 'before_start' || directive.silent === true) return gone;

  const body = await new Promise((resolve, reject) => {
    request.abandon = reject;
    if (request.unreadable) reject(request.unreadable);
    else dispatch(request).then(resolve, reject);
  }).then(
    (result) => ({ result }),
    (error) => ({ error: describe(error, request) }),
  );
  if (directive.afterwards) applyState(directive.afterwards);
  reach('after_record', request);
  if (directive.silent) return gone;

  // Two turns of the loop let a half-close that came with the request be seen.
  if (!revit.instant) await nextTurn().then(() => nextTurn());
  if (connection.destroyed) return;
  const reply = Buffer.from(`${directive.reply_text ?? compact({ jsonrpc: '2.0', id: request.id, ...body })}\n`);
  if (directive.cut_reply)
    return void connection.write(reply.subarray(0, reply.length >> 1), () => connection.destroy());
  note('replied', request);
  connection.write(reply);
};

const readRequest = (line) => {
  const unreadable = (type, message) => ({ id: null, params: {}, unreadable: new Refusal(type, message) });
  if (since('D') && line.length > longestLine) return unreadable('request_too_large', 'The request is too large.');
  try {
    const message = parse(line);
    if (!isObject(message)) return unreadable('parse_error', 'The request is not a JSON object.');
    return {
      id: message.id ?? null,
      method: message.method ?? '',
      params: isObject(message.params) ? message.params : {},
    };
  } catch (error) {
    return unreadable('parse_error', error.message);
  }
};

const describe = (error, request) => {
  // Anything else is a fault of this script, which must not pass for the host's behaviour.
  if (!(error instanceof Refusal)) throw error;
  const { type, message, data } = error;
  note('refused', request, { type });
  const isUnknown = since('D') && ['internal_error', 'run_hung'].includes(type);
  const outcome = notRunTypes.includes(type) ? 'not_run' : isUnknown ? 'unknown' : undefined;
  return { code: codes[type] ?? -32000, message, data: since('S') ? { type, outcome, ...data } : { type } };
};

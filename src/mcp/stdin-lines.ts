// One line of stdin, read as JSON-RPC. The SDK's own reader drops whatever it does not like, without a word.
import { isUtf8 } from 'node:buffer';
import { type JSONRPCMessage, ProtocolErrorCode, parseJSONRPCMessage } from '@modelcontextprotocol/server';

/** With no `id` there is nobody to answer: it was a notification or a response. */
export type Refusal = { refusal: string; code: number; id?: string | number | null };

type Members = Record<string, unknown>;

/** Under this key of `_meta`, a call that may spell a float as `2.0` keeps its line, since parsing makes that a 2. */
export const OWN_LINE = 'pyrevit-tui/line';

const WHOLE_FLOAT = /\d\.0+\s*[,\]}\\]/;
const ONE_A_LINE = 'Send one JSON-RPC message on each line, as UTF-8, with no headers.';

/** The members of a batch are taken one by one. */
export const readLine = (bytes: Buffer): (JSONRPCMessage | Refusal)[] => {
  // Trimming also takes off the BOM that PowerShell and .NET put first.
  const text = bytes.toString().trim();
  if (!text) return [];
  const parsed = tryJson(text);
  if (parsed === undefined) return [refuse({}, `A line is not JSON. ${ONE_A_LINE}`, ProtocolErrorCode.ParseError)];
  const batch = Array.isArray(parsed) && parsed.length > 0 ? parsed : [parsed];
  // Replacing the bad bytes would change the script or the value that they are in.
  if (!isUtf8(bytes))
    return batch.map((each) => refuse(each, `A line is not UTF-8. ${ONE_A_LINE}`, ProtocolErrorCode.ParseError));
  return batch.map(readMessage).map((message) => withOwnLine(message, text));
};

const withOwnLine = (message: JSONRPCMessage | Refusal, line: string): JSONRPCMessage | Refusal => {
  if (!('method' in message) || message.method !== 'tools/call' || !line.includes('inputs') || !WHOLE_FLOAT.test(line))
    return message;
  return { ...message, params: { ...message.params, _meta: { ...message.params?._meta, [OWN_LINE]: line } } };
};

const readMessage = (given: unknown): JSONRPCMessage | Refusal => {
  if (!isObject(given)) return refuse(given, `A message must be a JSON object. ${ONE_A_LINE}`);
  const { jsonrpc = '2.0', id, method, params, result, error } = withoutNulls(given);
  const isCall = result === undefined && error === undefined;
  if (isCall && typeof method !== 'string') return refuse(given, 'A message needs a "method", which is a string.');
  // Without an id it would be taken for a notification, and its sender would wait for ever.
  if (isCall && id === undefined && !String(method).startsWith('notifications/'))
    return refuse({}, `${String(method).slice(0, 80)} needs an "id", so that it can be answered.`);
  const body = isCall ? { method, params: plainParams(params) } : { result, error };
  try {
    return parseJSONRPCMessage(withoutNulls({ jsonrpc, id, ...body }));
  } catch {
    const rule = '"jsonrpc" must be "2.0", "id" a string or an integer, and "params", "result" and "error" objects.';
    return refuse(given, `A message is not JSON-RPC: ${rule}`);
  }
};

/** Many libraries write null or [] for what is missing, and some clients pass `arguments` on as the model's text. */
const plainParams = (params: unknown): unknown => {
  if (Array.isArray(params) && params.length === 0) return undefined;
  if (!isObject(params)) return params;
  const { arguments: given, _meta } = params;
  const parsed = typeof given === 'string' ? tryJson(given.trim() || 'null') : given;
  const isEmpty = parsed === null || (Array.isArray(parsed) && parsed.length === 0);
  const input = isEmpty ? null : (parsed ?? given);
  return withoutNulls({ ...params, arguments: input, _meta: isObject(_meta) ? withoutNulls(_meta) : _meta });
};

const refuse = (given: unknown, refusal: string, code: number = ProtocolErrorCode.InvalidRequest): Refusal => {
  const { id, method, result, error } = isObject(given) ? withoutNulls(given) : {};
  const wantsNoAnswer = result !== undefined || error !== undefined || (id === undefined && typeof method === 'string');
  if (wantsNoAnswer) return { refusal, code };
  return { refusal, code, id: typeof id === 'string' || typeof id === 'number' ? id : null };
};

const withoutNulls = (members: Members): Members =>
  Object.fromEntries(Object.entries(members).filter(([, value]) => value !== null && value !== undefined));

const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const tryJson = (text: string): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
};

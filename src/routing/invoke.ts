// A routed call on the one road: gate, a person's yes, the queue, a last look at the catalog, and one send.

import type { Approver } from '../approvals/approver.ts';
import type { Question } from '../approvals/question.ts';
import { describeDocument } from '../pipe/documents.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { normaliseArguments } from '../platform/normalise.ts';
import type { Attempt, Caller, Consent, RoutedJob, Target } from '../requests/job.ts';
import { readEntry } from '../requests/journal.ts';
import { perform, refuse } from '../requests/perform.ts';
import { Recorder } from '../requests/recorder.ts';
import type { Result } from '../requests/result.ts';
import { allowTool, disallowTool, isAllowed } from './allowed.ts';
import { type Item, labelOf } from './catalog.ts';
import { checkArguments, itemIn, linkOf, requestOf, resolveItem } from './resolve.ts';
import { asksForInput, responseOf } from './result.ts';

export type Invocation = { id: string; arguments?: JsonObject; timeoutS?: number; runAgain?: boolean };

/** `resume` is there when the host asked for input. It sends the same call again, with the answers and nothing else new. */
export type Round = { result: Result; resume?: (caller: Caller, inputResponses: JsonObject) => Promise<Round> };

/** One round of a call. */
type Call = Omit<RoutedJob, 'work'> & { item: Item; params: JsonObject };

const DEFAULT_TIMEOUT_S = 600;
const MAX_ROUNDS = 10;
// Invalid request, unknown method, unknown tool or bad parameters, and unsupported version: all come before a tool starts.
const REFUSAL_CODES: unknown[] = [-32600, -32601, -32602, -32022];

export const invokeHostTool = async (caller: Caller, invocation: Invocation, approver: Approver): Promise<Round> => {
  const { id, timeoutS = DEFAULT_TIMEOUT_S, runAgain } = invocation;
  let item: Item;
  let given: JsonObject;
  let request: { method: string; params: JsonObject };
  try {
    item = await resolveItem(id);
    given = normaliseArguments(item.schema, invocation.arguments ?? {});
    checkArguments(item, given);
    request = await requestOf(item, given);
  } catch (error) {
    throw refuse(caller, { method: 'tools/call', title: id.slice(0, 80), access: 'host_read' }, error);
  }
  const { host, name, readOnly } = item;
  const isUnasked = !readOnly && isAllowed(item);
  const call: Call = {
    ...{ kind: 'routed', ...request, item, title: name, readOnly, timeoutS, runAgain },
    host: { pid: host.pid, tag: host.tag, version: host.version, practice: host.practice, app: host.app },
    identity: [host.app, name, given],
    data: { params: { name, arguments: given }, script: codeIn(given) },
    approval: (target): Consent | undefined => {
      if (readOnly) return undefined;
      return isUnasked ? granted('allowed_tool') : consentFor(caller, item, given, target, approver);
    },
    beforeSend: (): void => {
      if (isUnasked && !isAllowed(item))
        throw new Failure('not_approved', 'A person ended its allowance while it waited. Call it again to ask them.');
    },
  };
  return runRound(caller, call, 1);
};

const granted =
  (channel: string): Consent =>
  (): Promise<string> =>
    Promise.resolve(channel);

const consentFor = (
  caller: Caller,
  item: Item,
  given: JsonObject,
  target: Target | undefined,
  approver: Approver,
): Consent => {
  // An allowance for another definition has ended, even if that definition should come back.
  disallowTool(item);
  const source = codeIn(given);
  const { code: _, ...others } = given;
  const shown = source === undefined ? given : others;
  const question: Question = {
    kind: 'host_tool',
    title: `Run ${item.name} on ${labelOf(item.host)}`,
    client: caller.client,
    facts: {
      Document: target?.document ? describeDocument(target.document) : 'whichever is active when it runs',
      Risk: item.host.practice
        ? 'It changes the practice model.'
        : 'It may change anything. This host has no preview, no Keep/Discard and no rollback.',
      'Its author says': item.description.slice(0, 2000),
    },
    source,
    arguments: Object.keys(shown).length > 0 ? shown : undefined,
    extra: 'Allow this tool, with any arguments, until it changes',
  };
  return approver(question, { binding: [item.definition, item.host.identity], onExtra: () => allowTool(item) });
};

/** Code is shown as code, not as one long JSON string. */
const codeIn = ({ code }: JsonObject): string | undefined =>
  typeof code === 'string' && code.trim() ? code : undefined;

const runRound = async (caller: Caller, call: Call, number: number): Promise<Round> => {
  // As the host sent it: a result is redacted, and this goes back to the host.
  let requestState: unknown;
  const work = async (attempt: Attempt): Promise<JsonObject> => {
    const response = await send(call, attempt);
    requestState = response.requestState;
    return response;
  };
  const result = await perform(caller, { ...call, work });
  if (!asksForInput(result.response) || number === MAX_ROUNDS) return { result };
  const resume: Round['resume'] = (next, inputResponses) =>
    runRound(
      next,
      {
        ...call,
        params: { ...call.params, inputResponses, requestState: requestState ?? result.response.requestState },
        data: { ...call.data, params: { ...call.data?.params, inputResponses, continues: result.requestId } },
        approval: (): Consent | undefined => (call.readOnly ? undefined : granted('earlier_round')),
        document: result.document,
        runAgain: true,
      },
      number + 1,
    );
  return { result, resume };
};

const send = async (call: Call, { requestId, signal, commit }: Attempt): Promise<JsonObject> => {
  const { item, method, params, timeoutS = DEFAULT_TIMEOUT_S } = call;
  const link = linkOf(item.id);
  // Approval and the queue take time, and the yes was for this definition alone.
  const latest = itemIn(await link.current({ trustsPush: item.readOnly }), item.id);
  if (latest.definition !== item.definition) throw new Failure('stale', 'Its definition has changed. Search again.');
  return link.use(async (connection) => {
    commit();
    const tracked = { requestId, onLateAnswer: (result: JsonObject): void => recordLateAnswer(requestId, result) };
    try {
      return responseOf(
        await connection.request(method, params, { signal, timeoutMs: timeoutS * 1000, call: tracked }),
      );
    } catch (error) {
      const { type, message, details } = asFailure(error);
      if (type !== 'host_error') {
        link.linger();
        throw error;
      }
      if (!REFUSAL_CODES.includes(details.code)) return { content: [{ type: 'text', text: message }], isError: true };
      link.outdate();
      throw new Failure('host_refused', `${message} It did not run. Search again.`, { ...details, outcome: 'not_run' });
    }
  });
};

/** These hosts keep no records, so an answer after a cancellation or a timeout is all that can settle the request. */
const recordLateAnswer = (requestId: string, result: JsonObject): void => {
  const entry = readEntry(requestId);
  if (entry?.outcome === 'unknown') new Recorder(entry).answer(responseOf(result), true);
};

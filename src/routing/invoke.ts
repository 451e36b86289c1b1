// A routed call on the one road: gate, a person's yes, the queue, a last look at the catalog, and one send.

import type { Approver } from '../approvals/approver.ts';
import type { Question } from '../approvals/question.ts';
import { sha256 } from '../platform/digest.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../platform/json.ts';
import { checkGate } from '../requests/gate.ts';
import { readEntry } from '../requests/journal.ts';
import { Recorder } from '../requests/recorder.ts';
import type { Answer, Attempt, Caller, Consent, Request } from '../requests/request.ts';
import { refuse, submit } from '../requests/road.ts';
import { allowTool, disallowTool, isAllowed } from './allowed.ts';
import { type Item, labelOf, sortKeys } from './catalog.ts';
import { checkArguments, itemIn, linkOf, requestOf, resolveItem } from './resolve.ts';
import { asksForInput, responseOf } from './result.ts';

export type Invocation = { id: string; arguments?: JsonObject; timeoutS?: number; runAgain?: boolean };

/** `resume` is there when the host asked for input. It sends the same call again, with the answers and nothing else new. */
export type Round = { answer: Answer; resume?: (caller: Caller, inputResponses: JsonObject) => Promise<Round> };

type Plan = Omit<Request, 'caller' | 'send'> & { item: Item; params: JsonObject; isUnasked?: boolean };

const DEFAULT_TIMEOUT_S = 600;
const MAX_ROUNDS = 10;
// Invalid request, unknown method, unknown tool or bad parameters, and unsupported version: all come before a tool starts.
const REFUSAL_CODES: unknown[] = [-32600, -32601, -32602, -32022];

export const invokeHostTool = async (caller: Caller, invocation: Invocation, approver: Approver): Promise<Round> => {
  const { id, arguments: given = {}, timeoutS = DEFAULT_TIMEOUT_S, runAgain } = invocation;
  let heading: Omit<Request, 'caller' | 'send'> = { access: 'host_read', method: 'tools/call', title: id.slice(0, 80) };
  let plan: Plan;
  try {
    const item = await resolveItem(id);
    heading = headingOf(item, given);
    checkGate({ tool: caller.tool, access: heading.access, host: heading.host });
    checkArguments(item, given);
    plan = { ...heading, ...(await requestOf(item, given)), item, timeoutS, runAgain, queued: true };
  } catch (error) {
    return { answer: await refuse({ ...heading, caller }, error) };
  }
  const { item } = plan;
  if (item.readOnly) return runRound(caller, plan, 1);
  const repeatKey = sha256(stringifyJson([caller.client, item.host.identity, item.name, sortKeys(given)]));
  const isUnasked = isAllowed(item);
  const consent = isUnasked ? async (): Promise<string> => 'allowed_tool' : consentFor(caller, item, given, approver);
  return runRound(caller, { ...plan, repeatKey, consent, isUnasked }, 1);
};

const headingOf = ({ host, name, kind, readOnly }: Item, given: JsonObject): Omit<Request, 'caller' | 'send'> => ({
  access: readOnly ? 'host_read' : 'host_change',
  method: kind === 'tool' ? 'tools/call' : 'resources/read',
  title: name,
  host: { pid: host.pid, tag: host.tag, version: host.version, practice: host.practice, app: host.app },
  data: { params: { name, arguments: given }, script: codeIn(given) },
});

const consentFor = (caller: Caller, item: Item, given: JsonObject, approver: Approver): Consent => {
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
      Risk: item.host.practice
        ? 'It changes the practice model.'
        : 'It may change anything, in whichever document is active when it runs. This host has no dry run, no Keep/Discard and no rollback.',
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

const runRound = async (caller: Caller, plan: Plan, number: number): Promise<Round> => {
  const { item, params, isUnasked: _, ...request } = plan;
  const answer = await submit({ ...request, caller, send: (attempt) => send(plan, attempt) });
  if (!asksForInput(answer.response) || number === MAX_ROUNDS) return { answer };
  const { requestState } = answer.response;
  const resume: Round['resume'] = (next, inputResponses) =>
    runRound(
      next,
      {
        ...plan,
        params: { ...params, inputResponses, requestState },
        data: { ...plan.data, params: { ...plan.data?.params, inputResponses, continues: answer.requestId } },
        consent: item.readOnly ? undefined : async (): Promise<string> => 'earlier_round',
        runAgain: true,
      },
      number + 1,
    );
  return { answer, resume };
};

const send = async (plan: Plan, { requestId, signal, commit }: Attempt): Promise<JsonObject> => {
  const { item, method, params, timeoutS = DEFAULT_TIMEOUT_S } = plan;
  const link = linkOf(item.id);
  // Approval and the queue take time, and the yes was for this definition alone.
  const latest = itemIn(await link.current({ trustsPush: item.readOnly }), item.id);
  if (latest.definition !== item.definition) throw new Failure('stale', 'Its definition has changed. Search again.');
  return link.use(async (connection) => {
    if (plan.isUnasked && !isAllowed(item))
      throw new Failure('not_approved', 'A person ended its allowance while it waited. Call it again to ask them.');
    commit();
    const call = { requestId, onLateAnswer: (result: JsonObject): void => recordLateAnswer(requestId, result) };
    try {
      return responseOf(await connection.request(method, params, { signal, timeoutMs: timeoutS * 1000, call }));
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

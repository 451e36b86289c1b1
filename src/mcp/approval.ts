// How an agent's call gets a yes: the console if one is open, else the client's own dialog, else a token in the chat.
import { inputRequired, inputResponse } from '@modelcontextprotocol/server';
import { type Approver, type AwaitYes, askInConsole, notApproved, refusedByPerson } from '../approvals/approver.ts';
import { answerLabels, describeQuestion } from '../approvals/describe.ts';
import { isConsoleOpen } from '../approvals/presence.ts';
import type { Question } from '../approvals/question.ts';
import { type Ticket, Tickets } from '../approvals/tickets.ts';
import type { Failure } from '../platform/errors.ts';
import { refuse } from '../requests/perform.ts';
import { policyInForce } from '../settings/in-force.ts';
import { redact } from '../settings/redact.ts';
import type { Reply, ToolCall } from './tool.ts';

/** The token channel, which serves saved tools only. */
export type TokenChannel = {
  given?: string;
  /** Once a person has been asked about this and has not agreed, no token is offered for it. */
  subject: string;
  /** A token would let new code in, which "saved tools only" is there to prevent. */
  addsCode?: boolean;
  challenge: (question: Question, token: string) => Reply;
};

/**
 * Runs a tool's `work` with the approver for this call. When the question has to travel to the client, the approver
 * throws and the reply here carries it; the tool is then called again from its start, and must ask the same question.
 */
export const withApproval = async (
  call: ToolCall,
  work: (approver: Approver) => Promise<Reply>,
  token?: TokenChannel,
): Promise<Reply> => {
  const offered = token?.given ? tokens.take(token.given.trim()) : undefined;
  const elicited = readDialog(call);
  const approver: Approver = (question, options = {}) => {
    const { binding } = options;
    if (elicited) return elicited.covers(question, binding) ? granted('elicitation') : denied(notApproved(CHANGED));
    if (isConsoleOpen()) return remembering(askInConsole(question, options), token?.subject);
    if (call.canElicit) throw new RoundTrip(dialog(question, dialogs.issue(question, binding)));
    const obstacle = token ? tokenObstacle(token) : '';
    if (!token || obstacle) return denied(notApproved(`${obstacle}This client cannot ask its user. ${OPEN_CONSOLE}`));
    if (!token.given) throw new RoundTrip(token.challenge(question, tokens.issue(question, binding)));
    return offered?.covers(question, binding) ? granted('chat_token') : denied(badToken(offered));
  };
  try {
    return await work(approver);
  } catch (error) {
    if (error instanceof RoundTrip) return error.reply;
    throw error;
  }
};

const STATE_PREFIX = 'approval:';
const OPEN_CONSOLE = 'Ask the user to open the console (pyrevit-tui, in a terminal), then send it again.';
const CHANGED = 'Something changed while the user was being asked. Send it again.';

const tokens = new Tickets();
const dialogs = new Tickets();
const notAgreed = new Set<string>();

class RoundTrip extends Error {
  readonly reply: Reply;

  constructor(reply: Reply) {
    super('The question goes to the client first');
    this.reply = reply;
  }
}

/** A box to tick, because some clients accept by themselves a form that asks for nothing. */
const dialog = (question: Question, ticket: string): Reply => {
  const approve = { type: 'boolean', title: answerLabels(question).yes, default: false } as const;
  const requestedSchema = { type: 'object' as const, properties: { approve }, required: ['approve'] };
  const message = describeQuestion({ ...question, facts: redact(question.facts) });
  const approval = inputRequired.elicit({ message, requestedSchema });
  return { raw: inputRequired({ inputRequests: { approval }, requestState: STATE_PREFIX + ticket }) };
};

/** The ticket of a dialog that was answered with yes. A no ends the call here, even if it would not be asked again. */
const readDialog = ({ mcp, caller }: ToolCall): Ticket | undefined => {
  const state = mcp.mcpReq.requestState();
  if (typeof state !== 'string' || !state.startsWith(STATE_PREFIX)) return undefined;
  const ticket = dialogs.take(state.slice(STATE_PREFIX.length));
  const response = inputResponse(mcp.mcpReq.inputResponses, 'approval');
  const { action, content } = response.kind === 'elicit' ? response : { action: 'cancel', content: undefined };
  const saidYes = action === 'accept' && content?.approve === true;
  if (saidYes && ticket) return ticket;

  let failure = refusedByPerson('elicitation');
  if (saidYes) failure = notApproved('The question is over five minutes old, or was answered before. Send it again.');
  if (action === 'cancel') {
    failure = notApproved(
      `The client closed the question unanswered, as headless ones do. ${OPEN_CONSOLE}`,
      'elicitation',
    );
  }
  throw refuse(caller, { access: 'read', method: 'approval', title: ticket?.title ?? caller.tool }, failure);
};

const tokenObstacle = ({ subject, addsCode }: TokenChannel): string => {
  const policy = policyInForce();
  if (policy.tokens_off)
    return `Confirmation tokens are off${policy.tokens_off === 'office' ? ' by office policy' : ''}. `;
  if (addsCode && policy.saved_tools_only) return 'Under "saved tools only", a token cannot save a tool. ';
  return notAgreed.has(subject) ? `A person was asked about ${subject} and did not agree, so a token cannot. ` : '';
};

const badToken = (ticket: Ticket | undefined): Failure =>
  notApproved(
    ticket
      ? 'That confirm_token was for something else, or something has changed since, and it is now spent. Call without it, and show the user the new challenge.'
      : 'That confirm_token is spent, over five minutes old, or not from this server. If an earlier call used it, get_run tells what became of that. Otherwise call without it.',
  );

const remembering =
  (awaitYes: AwaitYes, subject: string = ''): AwaitYes =>
  async (requestId, signal): Promise<string> => {
    notAgreed.add(subject);
    const channel = await awaitYes(requestId, signal);
    notAgreed.delete(subject);
    return channel;
  };

const granted =
  (channel: string): AwaitYes =>
  (): Promise<string> =>
    Promise.resolve(channel);

const denied =
  (failure: Failure): AwaitYes =>
  (): Promise<string> =>
    Promise.reject(failure);

// `invoke_host_tool`, with a host's questions carried to the client and its answers carried back.
import { randomBytes } from 'node:crypto';
import { type InputRequiredResult, isSpecType } from '@modelcontextprotocol/server';
import { Failure } from '../platform/errors.ts';
import { type Invocation, invokeHostTool, type Round } from '../routing/invoke.ts';
import { questionsOf } from '../routing/result.ts';
import { withApproval } from './approval.ts';
import { routedReply } from './routed-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

const STATE_PREFIX = 'host:';
const ANSWER_WITHIN_MS = 30 * 60_000;

/** The client gets only a key, so it cannot swap the tool, the arguments or the host's state after the approval. */
const waiting = new Map<string, NonNullable<Round['resume']>>();

export const invoke = async (call: ToolCall, invocation: Invocation): Promise<Reply> =>
  resumeRouted(call) ??
  withApproval(call, async (approver) => replyOf(call, await invokeHostTool(call.caller, invocation, approver)));

/** The next round, if this call brings the answers to a host's question. */
export const resumeRouted = (call: ToolCall): Promise<Reply> | undefined => {
  const state = call.mcp.mcpReq.requestState();
  if (typeof state !== 'string' || !state.startsWith(STATE_PREFIX)) return undefined;
  const resume = waiting.get(state);
  waiting.delete(state);
  if (!resume) {
    const message =
      'That question was answered before, is over 30 minutes old, or is not from this server. These answers were not sent. See what ran with get_run.';
    throw new Failure('stale', message, { outcome: 'not_sent', reason: 'question_expired' });
  }
  const caller = { ...call.caller, tool: 'invoke_host_tool' };
  return resume(caller, call.mcp.mcpReq.inputResponses ?? {}).then((round) => replyOf(call, round));
};

const replyOf = ({ canElicit }: ToolCall, { result, resume }: Round): Reply => {
  const inputRequests = resume && readQuestions(questionsOf(result.response), canElicit);
  if (!resume || !inputRequests) return routedReply(result);
  const requestState = STATE_PREFIX + randomBytes(16).toString('hex');
  waiting.set(requestState, resume);
  setTimeout(() => waiting.delete(requestState), ANSWER_WITHIN_MS).unref();
  return { raw: { resultType: 'input_required', inputRequests, requestState } };
};

/** Undefined when one of them is not a question that can be put to this client. */
const readQuestions = (questions: object, canElicit: boolean): InputRequiredResult['inputRequests'] => {
  const isUsable = (question: unknown): boolean =>
    isSpecType.ElicitRequest(question)
      ? canElicit
      : isSpecType.CreateMessageRequest(question) || isSpecType.ListRootsRequest(question);
  return Object.values(questions).every(isUsable) ? { ...questions } : undefined;
};

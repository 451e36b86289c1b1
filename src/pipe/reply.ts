import * as z from 'zod';
import { Failure, type NoAnswer } from '../platform/errors.ts';
import { isJsonObject, type JsonObject, parsePythonJson } from '../platform/json.ts';

const errorSchema = z.object({
  code: z.number().catch(0),
  message: z.string().catch('The host refused the request.'),
  data: z
    .looseObject({
      type: z.string().catch('host_error'),
      outcome: z.enum(['not_run', 'unknown']).optional().catch('unknown'),
      run_id: z.string().optional().catch(undefined),
    })
    .catch({ type: 'host_error', outcome: 'unknown' }),
});

const INTERNAL_ERROR = -32603;
const SESSION_ADVICE = 'Only the user can resume it, in the agent panel in Revit.';

/** The host's messages name the cause; these add the next step. */
const ADVICE: Record<string, string> = {
  revit_busy: 'Close any dialog and finish any command in Revit, then send it again.',
  no_active_document: 'Open a model in Revit.',
  policy_readonly: 'Only queries and dry runs are allowed until a person changes the policy.',
  agent_disabled: 'A person can switch it on with: pyrevit-tui configs agent enable',
  session_inactive: 'Ask the user to start a session in the agent panel in Revit (request_session asks there).',
  paused_by_user: SESSION_ADVICE,
  paused_by_host: SESSION_ADVICE,
  paused_by_agent: SESSION_ADVICE,
  session_moved: 'Call get_context, then send it again.',
  unknown_document: 'Call get_context to see which documents are open.',
  wrong_document: 'Ask the user to activate that document.',
  document_changed: 'Ask the user to activate the intended document, or name the active one.',
  stale_link: 'Activate that document and inspect the elements again.',
};

/** The result in a reply line. A host error is thrown as a Failure. */
export const readReply = (line: string, requestId: string): JsonObject => {
  const reply = parseLine(line);
  // The host answers with a null id when it could not read the request.
  if (reply.error != null && (reply.id === requestId || reply.id === null)) throw refusal(reply.error);
  if (reply.id !== requestId) throw lostAnswer('pipe_error', 'The host answered another request');
  if (!isJsonObject(reply.result)) throw lostAnswer('pipe_error', 'The answer holds no result');
  return reply.result;
};

export const lostAnswer = (type: string, cause: string): Failure =>
  new Failure(type, `${cause}. The request was sent, so it may have run.`, { outcome: 'unknown' });

const parseLine = (line: string): JsonObject => {
  try {
    const reply = parsePythonJson(line.trimStart());
    if (isJsonObject(reply)) return reply;
  } catch {
    // Reported below.
  }
  throw lostAnswer('pipe_error', 'The answer is not readable JSON');
};

const refusal = (error: unknown): Failure => {
  const parsed = errorSchema.safeParse(error);
  if (!parsed.success) return lostAnswer('pipe_error', 'The host sent an error that cannot be read');
  const { code, message, data } = parsed.data;
  const { type, outcome, ...details } = data;
  // Older hosts send no outcome. Their own errors all come before the script; an unexpected one may come after.
  const implied: NoAnswer =
    code === INTERNAL_ERROR || ['internal_error', 'run_hung'].includes(type) ? 'unknown' : 'not_run';
  const advice = Object.hasOwn(ADVICE, type) ? ` ${ADVICE[type]}` : '';
  return new Failure(type, message + advice, { ...details, outcome: outcome ?? implied });
};

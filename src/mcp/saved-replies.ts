// The work of the five `revit_*` tools.
import { describeQuestion } from '../approvals/describe.ts';
import type { Question } from '../approvals/question.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import type { Address } from '../requests/job.ts';
import { getTool, listTools, shortRevision, withoutSource } from '../saved-tools/catalog.ts';
import { invalid } from '../saved-tools/checks.ts';
import { type Definition, defineTool } from '../saved-tools/definition.ts';
import { deleteTool } from '../saved-tools/delete.ts';
import { runTool } from '../saved-tools/run.ts';
import { saveTool } from '../saved-tools/save.ts';
import type { SavedTool } from '../saved-tools/store-files.ts';
import { type TokenChannel, withApproval } from './approval.ts';
import { MAX_REPLY_CHARACTERS, sizeOf } from './pages.ts';
import { runReply } from './run-reply.ts';
import type { Reply, ToolCall } from './tool.ts';

type RunInput = Address & {
  name: string;
  args?: unknown;
  dry_run?: boolean;
  timeout_seconds?: number;
  run_again?: boolean;
  confirm_token?: string;
};

export const save = async (call: ToolCall, draft: JsonObject, given: string | undefined): Promise<Reply> => {
  const definition = await defineTool(draft);
  return withApproval(
    call,
    async (approver) => {
      const { requestId, tool, summary } = await saveTool(call.caller, definition, approver);
      return { json: { summary, request_id: requestId, tool: withoutSource(tool) } };
    },
    { ...tokenChannel(definition.name, given, definition), addsCode: true },
  );
};

/** A catalog too large for one reply comes as an index, which is more use to an agent than a first page. */
export const list = (query: string = ''): Reply => {
  const catalog = listTools();
  const words = query.toLowerCase().split(/\s+/);
  const found = catalog.tools.filter((tool) =>
    words.every((word) => `${tool.name} ${tool.description}`.toLowerCase().includes(word)),
  );
  const whole = { tools: found.map(listed), invalid: catalog.invalid };
  if (sizeOf(whole) <= MAX_REPLY_CHARACTERS) return { json: whole };
  const tools = found.map(({ name, mode, description }) => ({ name, mode, description: description.slice(0, 60) }));
  const note = 'Shortened to fit. Narrow it with query, or read one with revit_get_tool.';
  return { json: { note, tools, invalid: catalog.invalid } };
};

export const get = (name: string): Reply => ({ json: { tool: getTool(name) } });

export const run = (call: ToolCall, input: RunInput): Promise<Reply> => {
  const { name, dry_run: dryRun, timeout_seconds: timeoutS, run_again: runAgain, confirm_token } = input;
  const args = input.args ?? {};
  if (!isJsonObject(args)) throw invalid('args must be an object, such as {"label": "A"}.');
  const tool = getTool(name);
  return withApproval(
    call,
    async (approver) => {
      const at = { revit: input.revit, document: input.document };
      const result = await runTool(call.caller, { tool, args, dryRun, timeoutS, runAgain, at }, approver);
      return runReply(result, { tool: name, revision: shortRevision(tool.revision) });
    },
    tokenChannel(name, confirm_token, tool),
  );
};

export const remove = (call: ToolCall, name: string, given: string | undefined): Promise<Reply> =>
  withApproval(
    call,
    async (approver) => {
      const { requestId, summary } = await deleteTool(call.caller, name, approver);
      return { json: { summary, request_id: requestId } };
    },
    tokenChannel(name, given),
  );

const listed = (tool: SavedTool): JsonObject => {
  const { code: _code, checked: _checked, approvedVia: _approvedVia, ...rest } = tool;
  return rest;
};

const tokenChannel = (subject: string, given: string | undefined, tool?: Definition): TokenChannel => ({
  subject,
  given,
  challenge: (question, confirmToken): Reply => {
    const challenge = (shown: Question, more: JsonObject): JsonObject => ({
      needsConfirmation: true,
      confirmToken,
      summary: `Nothing was done yet. Show the user confirmationText${tool ? ' and tool.code' : ''}. Only if they say yes, repeat the same call with confirm_token within five minutes.`,
      confirmationText: describeQuestion({ ...shown, source: undefined }),
      ...more,
    });
    const whole = challenge(question, { tool });
    if (sizeOf(whole) <= MAX_REPLY_CHARACTERS) return { json: whole };
    // A longer reply would be kept on disk for paging, and argument values may not be.
    const note =
      'Too long to repeat here. Also show the user, whole, the code or args of your call and the saved source (revit_get_tool).';
    return {
      json: challenge({ ...question, arguments: undefined, diff: undefined }, { note, revision: tool?.revision }),
    };
  },
});

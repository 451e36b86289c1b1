import type { CallToolResult, InputRequiredResult, ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { validate } from '../platform/validate.ts';
import type { AgentMemory } from '../requests/agent-memory.ts';
import type { Caller } from '../requests/job.ts';

export type ToolCall = {
  /** Pass it to `perform`. The dispatcher then reports progress, answers `running` after `--wait`, and marks delivery. */
  caller: Caller & { agent: AgentMemory };
  /** The SDK's context, for `inputResponses` and `requestState`. */
  mcp: ServerContext;
  /** Whether the client says that it can put a form before its user. */
  canElicit: boolean;
  /** The longest that a call may stay open. */
  waitLimitS: number;
};

/**
 * `json` is redacted, minified, and paged through `get_run` if it is too long; `image` is a base64 PNG. `raw` goes out
 * as it is. To fail, throw a Failure.
 */
export type Reply =
  | { json: unknown; isError?: boolean; image?: string }
  | { markdown: string }
  | { raw: CallToolResult | InputRequiredResult };

/** `reads` changes nothing. `presents` changes what is shown, never a model. `runs_code` may do or delete anything. */
export type Effect = 'reads' | 'presents' | 'runs_code';

export type Tool = {
  name: string;
  description: string;
  effect: Effect;
  schema: z.ZodObject;
  /** The tool bounds its own wait, so the dispatcher never answers `running` for it. */
  waitsItself?: boolean;
  run: (input: unknown, call: ToolCall) => Promise<Reply>;
};

type Declaration<Shape extends z.ZodRawShape> = Omit<Tool, 'schema' | 'run'> & {
  input: Shape;
  run: (input: z.output<z.ZodObject<Shape, z.core.$strict>>, call: ToolCall) => Reply | Promise<Reply>;
};

/** One declaration yields the tool's listing, its argument check and its docs. */
export const defineTool = <Shape extends z.ZodRawShape>({ input, run, ...declared }: Declaration<Shape>): Tool => {
  const schema = z.strictObject(input);
  return {
    ...declared,
    schema,
    run: async (given, call): Promise<Reply> =>
      run(validate(schema, given, `Nothing was sent. Bad arguments for ${declared.name}`), call),
  };
};

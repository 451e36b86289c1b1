import type { Tool as ListedTool, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Effect, Tool } from './tool.ts';

const ANNOTATIONS: Record<Effect, ToolAnnotations> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  presents: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  runs_code: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
};

// Every character of the list is paid for in each conversation, and Codex drops most of these anyway. They are still
// checked, with an error that states them.
const LEFT_OUT =
  /^(\$schema|propertyNames|additionalProperties|pattern|(min|max)(Length|Items|imum)|exclusiveMinimum)$/;

/** A tool as `tools/list` shows it. */
export const listTool = ({ name, description, effect, schema }: Tool): ListedTool => {
  const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), function (this: { type?: unknown }, key, value) {
    // Without it, Codex shows a free-form object as one that has no members.
    if (key === 'additionalProperties' && value) return true;
    return LEFT_OUT.test(key) && typeof this.type === 'string' ? undefined : value;
  });
  return { name, description, inputSchema: JSON.parse(json), annotations: ANNOTATIONS[effect] };
};

import * as z from 'zod';
import { document, engine, revit } from '../arguments.ts';
import { defineTool, type Tool } from '../tool.ts';

const work = (): Promise<typeof import('../saved-replies.ts')> => import('../saved-replies.ts');

const name = z.string();
const confirm_token = z.string().optional();
// A record would drop the name "__proto__" instead of letting it be refused.
const object = z.unknown().meta({ type: 'object' });

const saveTool = defineTool({
  name: 'revit_save_tool',
  description:
    "Save a run_query/run_modify script that worked as a reusable tool. Offer once; needs the user's yes. Checks syntax, runs nothing. On needsConfirmation, show the user all of it, and only after their yes repeat the same call with confirm_token.",
  effect: 'runs_code',
  input: {
    name: name.describe('3-48 of a-z 0-9 _'),
    description: z.string(),
    parameters: object
      .optional()
      .describe(
        'JSON Schema of inputs: type object, required, flat string/number/integer/boolean properties with only description, enum, minimum, maximum, maxLength',
      ),
    code: z.string(),
    mode: z.enum(['read', 'action']).optional().describe('Default action'),
    engine,
    tested_revit_years: z.array(z.int()).optional().describe('Only years really run in'),
    confirm_token,
  },
  run: async ({ confirm_token, ...draft }, call) => (await work()).save(call, draft, confirm_token),
});

const listTools = defineTool({
  name: 'revit_list_tools',
  description: "List the user's saved tools. Prefer one to a new script.",
  effect: 'reads',
  input: { query: z.string().optional() },
  run: async ({ query }) => (await work()).list(query),
});

const getTool = defineTool({
  name: 'revit_get_tool',
  description: 'A saved tool with its source.',
  effect: 'reads',
  input: { name },
  run: async (input) => (await work()).get(input.name),
});

const runTool = defineTool({
  name: 'revit_run_tool',
  description:
    'Run a saved tool. First runs and changes need approval, as saving does. Never resend after "running": use get_run.',
  effect: 'runs_code',
  input: {
    name,
    args: object.optional(),
    dry_run: z.boolean().optional(),
    timeout_seconds: z.number().min(30).max(3600).optional().describe('30-3600, default 600'),
    run_again: z.boolean().optional(),
    document,
    revit,
    confirm_token,
  },
  run: async (input, call) => (await work()).run(call, input),
});

const deleteTool = defineTool({
  name: 'revit_delete_tool',
  description: 'Delete a saved tool and its revisions. Needs approval.',
  effect: 'runs_code',
  input: { name, confirm_token },
  run: async (input, call) => (await work()).remove(call, input.name, input.confirm_token),
});

export const tools: Tool[] = [saveTool, listTools, getTool, runTool, deleteTool];

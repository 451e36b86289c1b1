import * as z from 'zod';
import { document, engine, revit, scriptData, timeout_s } from '../arguments.ts';
import { defineTool, type Tool } from '../tool.ts';

const work = (): Promise<typeof import('../workflow-replies.ts')> => import('../workflow-replies.ts');

const listCommands = defineTool({
  name: 'list_commands',
  description: "The user's pyRevit ribbon commands that are exposed to agents. Works without Revit.",
  effect: 'reads',
  input: { query: z.string().optional() },
  run: async ({ query }) => (await work()).list(query),
});

const runCommand = defineTool({
  name: 'run_command',
  description: 'Run one in its declared mode. On needs_input, add that input and call again.',
  effect: 'runs_code',
  input: {
    command: z.string().describe('Its id'),
    inputs: scriptData.optional(),
    dry_run: z.boolean().optional(),
    timeout_s,
    run_again: z.boolean().optional(),
    document,
    revit,
  },
  run: async (input, call) => (await work()).run(call, input),
});

const saveAsCommand = defineTool({
  name: 'save_as_command',
  description: 'Make a ribbon button from one of script, run_id or tool (a saved tool). The user must approve it.',
  effect: 'runs_code',
  input: {
    name: z.string().describe('Its label'),
    description: z.string().optional(),
    script: z.string().optional(),
    run_id: z.string().optional(),
    tool: z.string().optional(),
    mode: z.enum(['query', 'modify']).optional(),
    inputs: scriptData.optional().describe('Values that a click uses'),
    engine,
  },
  run: async (input, call) => (await work()).save(call, input),
});

const batchRun = defineTool({
  name: 'batch_run',
  description:
    'Run a query on many model files, each opened in the background as doc (no uidoc) and closed unsaved. The same call again resumes an unfinished batch.',
  effect: 'runs_code',
  input: {
    script: z.string().regex(/\S/, 'must not be blank'),
    models: z.array(z.string().min(1)).min(1).describe('Absolute paths, folders or globs'),
    title: z.string().optional(),
    inputs: scriptData.optional(),
    engine,
    timeout_s: timeout_s.describe('Per model, default 900'),
    fresh: z.boolean().optional().describe('Do not resume'),
    revit: revit.describe('Several: "2024,2025"'),
  },
  run: async (input, call) => (await work()).batch(call, input),
});

export const tools: Tool[] = [listCommands, runCommand, saveAsCommand, batchRun];

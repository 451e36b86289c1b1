import * as z from 'zod';
import { document, engine, revit, scriptData, timeout_s } from '../arguments.ts';
import { defineTool, type Tool } from '../tool.ts';

const work = (): Promise<typeof import('../workflow-replies.ts')> => import('../workflow-replies.ts');

const listCommands = defineTool({
  name: 'list_commands',
  description: "The user's pyRevit ribbon commands that are exposed to agents.",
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

const exportParameters = defineTool({
  name: 'export_parameters',
  description: "Write elements' parameters to an .xlsx or .csv for editing. Defaults: the selection, all parameters.",
  effect: 'presents',
  input: {
    categories: z.array(z.string()).optional(),
    parameters: z.array(z.string()).optional(),
    save_as: z.string().describe('Absolute path'),
    document,
    revit,
  },
  run: async (input, call) => (await import('../spreadsheet-replies.ts')).exportReply(call, input),
});

const importParameters = defineTool({
  name: 'import_parameters',
  description:
    "Say what that file's edited cells would change. apply: as run_modify. Any problem stops it; allow only what the user agrees to.",
  effect: 'runs_code',
  input: {
    file: z.string(),
    apply: z.boolean().optional(),
    allow: z.array(z.enum(['skip', 'conflicts', 'copy'])).optional(),
    document,
    revit,
  },
  run: async (input, call) => (await import('../spreadsheet-replies.ts')).importReply(call, input),
});

const revertRun = defineTool({
  name: 'revert_run',
  description:
    "Put back a kept run's values, types and positions, as a new change. Never overwrites later edits; reports what it cannot do.",
  effect: 'runs_code',
  input: {
    run_id: z.string(),
    dry_run: z.boolean().optional(),
    delete_added: z.boolean().optional().describe('Only if the user asks'),
  },
  run: async (input, call) => (await import('../change-replies.ts')).revertReply(call, input),
});

export const tools: Tool[] = [
  revertRun,
  listCommands,
  runCommand,
  saveAsCommand,
  batchRun,
  exportParameters,
  importParameters,
];

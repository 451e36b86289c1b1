import * as z from 'zod';
import type { Mode } from '../../requests/job.ts';
import { document, elementId, engine, revit, scriptData, shown, timeout_s } from '../arguments.ts';
import { runForAgent } from '../run-reply.ts';
import { defineTool, type Reply, type Tool, type ToolCall } from '../tool.ts';

const runInput = {
  script: z.string().regex(/\S/, 'must not be blank'),
  title: shown.title.describe('Shown to the user'),
  reason: shown.reason,
  inputs: scriptData.optional(),
  engine,
  timeout_s: timeout_s.describe('Default 300, at most 3600'),
  workspace: z.string().optional().describe('Absolute folder of your modules, re-imported each run'),
  session: z.string().optional().describe('Runs naming one session share the dict state, kept as JSON'),
  document,
  revit,
};

const runQuery = defineTool({
  name: 'run_query',
  description:
    'Run Python in Revit to read the model; changes are rolled back. In scope: doc, uidoc, app, uiapp, DB, UI, inputs. Assign result. Lengths are feet. Read get_skill("revit-scripting") first.',
  effect: 'runs_code',
  input: { ...runInput, save_as: z.string().optional().describe('Absolute .xlsx or .csv to write result to') },
  run: (input, call) => send(call, input, 'query'),
});

const runModify = defineTool({
  name: 'run_modify',
  description:
    'As run_query, but changes the model: open your own DB.Transaction. One undo entry; the user may be asked to Keep or Discard. Needs get_context first, or document. Never resend after "running" or outcome "unknown": use get_run.',
  effect: 'runs_code',
  input: {
    ...runInput,
    // run_query describes these, and each description is paid for in every conversation.
    ...{ timeout_s, workspace: z.string().optional(), session: z.string().optional() },
    dry_run: z.boolean().optional().describe('Report what would change, and roll back'),
    diff: z.boolean().optional().describe('With dry_run: values before and after'),
    run_again: z.boolean().optional().describe('Run even if it repeats an unanswered call'),
  },
  run: ({ dry_run, run_again, ...input }, call) => send(call, input, dry_run ? 'dry_run' : 'modify', run_again),
});

const getRun = defineTool({
  name: 'get_run',
  description:
    'What became of a request: its outcome, full record and script. Collects a "running" call. With no id, lists recent runs.',
  effect: 'reads',
  waitsItself: true,
  input: {
    run_id: z.string().optional().describe('A run_id or request_id'),
    wait_s: z.number().min(0).max(3600).optional().describe('Wait for it to end, up to 50'),
    part: z
      .enum(['result', 'output', 'script', 'response', 'changes'])
      .optional()
      .describe('What to page; default result. changes: each value before and after'),
    offset: z.int().min(0).optional(),
    length: z.int().min(1).optional(),
    save_as: z.string().optional(),
    element: elementId.optional().describe('In place of run_id: the runs that changed it'),
  },
  run: async (input, call) => (await import('../get-run.ts')).getRun(input, call),
});

const getRecording = defineTool({
  name: 'get_recording',
  description: 'Events that the user recorded in Revit. With no id, lists recordings.',
  effect: 'reads',
  input: { recording_id: z.string().optional(), offset: z.int().min(0).optional(), limit: z.int().min(1).optional() },
  run: async ({ recording_id, offset, limit }) => ({
    json: (await import('../get-recording.ts')).getRecording(recording_id, offset, limit),
  }),
});

export const tools: Tool[] = [runQuery, runModify, getRun, getRecording];

const send = async (
  call: ToolCall,
  input: z.output<z.ZodObject<typeof runInput>> & { diff?: boolean; save_as?: string },
  mode: Mode,
  runAgain?: boolean,
): Promise<Reply> => {
  const { document, revit, timeout_s: timeoutS, title, session, diff, save_as, ...given } = input;
  const untitled = mode === 'query' ? 'Agent query' : 'Agent change';
  const run = { ...given, mode, timeoutS, runAgain, title: title?.trim() || untitled };
  const options = { diff, session: session || undefined };
  const job = diff || session ? (await import('../../workflows/sessions.ts')).withOptions(run, options) : run;
  if (!save_as) return runForAgent(call, { document, revit }, job);
  return (await import('../spreadsheet-replies.ts')).queryToFile(call, { document, revit }, job, save_as);
};

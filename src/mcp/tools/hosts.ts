import * as z from 'zod';
import { scriptData, timeout_s } from '../arguments.ts';
import { defineTool, type Tool } from '../tool.ts';

let findings: Promise<typeof import('../../routing/findings.ts')> | undefined;

const searchHostTools = defineTool({
  name: 'search_host_tools',
  description: 'Find tools and resources that RevitDevTool serves inside Revit or AutoCAD. No query lists them.',
  effect: 'reads',
  input: {
    query: z.string().max(1000).optional(),
    host: z.string().optional().describe('Program, year or pid'),
    kind: z.enum(['tool', 'resource', 'template']).optional(),
    limit: z.int().min(1).max(32).optional().describe('1-32'),
    schema: z.boolean().optional().describe('Whole schemas'),
  },
  run: async (input, { caller }) => {
    findings ??= import('../../routing/findings.ts');
    return { json: await (await findings).searchHosts({ ...input, defaultRevit: caller.agent.defaultRevit }) };
  },
});

const invokeHostTool = defineTool({
  name: 'invoke_host_tool',
  description:
    'Call or read a search_host_tools hit. No dry run or rollback; the user approves any that is not read_only. Never resend after "unknown".',
  effect: 'runs_code',
  input: { id: z.string(), arguments: scriptData.optional(), timeout_s, run_again: z.boolean().optional() },
  run: async ({ timeout_s, run_again, ...input }, call) =>
    (await import('../routed-calls.ts')).invoke(call, { ...input, timeoutS: timeout_s, runAgain: run_again }),
});

export const tools: Tool[] = [searchHostTools, invokeHostTool];

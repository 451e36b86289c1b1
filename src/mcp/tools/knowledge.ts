// What an agent can learn without Revit, and the library's reviewed operations.
import * as z from 'zod';
import { cloneOf, loadedClone } from '../../knowledge/loaded-clone.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { document, engine, revit, scriptData, shown, timeout_s } from '../arguments.ts';
import { MAX_REPLY_CHARACTERS, pageOf } from '../pages.ts';
import { runForAgent } from '../run-reply.ts';
import { defineTool, type Tool, type ToolCall } from '../tool.ts';

const offset = z.int().min(0).optional();

const listSkills = defineTool({
  name: 'list_skills',
  description: 'Guides for Revit tasks.',
  effect: 'reads',
  input: {},
  run: async (_, call) => {
    const { listSkillsForAgent } = await import('../../knowledge/skills/read.ts');
    return { json: listSkillsForAgent(await cloneFor(call)) };
  },
});

const getSkill = defineTool({
  name: 'get_skill',
  description: 'Read a skill. Start with "revit-scripting".',
  effect: 'reads',
  input: { name: z.string(), file: z.string().optional().describe('Another .md file of the skill'), offset },
  run: async ({ name, file, offset }, call) => {
    const { skillForAgent } = await import('../../knowledge/skills/read.ts');
    const { text, next_offset } = pageOf(
      skillForAgent(name, file, await cloneFor(call)),
      MAX_REPLY_CHARACTERS - 100,
      offset,
    );
    return {
      markdown: next_offset ? `${text}\n---\nThere is more: repeat this call with offset ${next_offset}.` : text,
    };
  },
});

const lookupPyrevitApi = defineTool({
  name: 'lookup_pyrevit_api',
  description: 'Signatures, docstrings and import lines of the pyrevit and rpw Python libraries. Needs no Revit.',
  effect: 'reads',
  input: { query: z.string().trim().min(1).max(256).describe('A name, a module to list, or words'), offset },
  run: async ({ query, offset }, call) => {
    const [{ loadLibrary }, { lookUpLibrary }] = await Promise.all([
      import('../../knowledge/library/load.ts'),
      import('../../knowledge/library/lookup.ts'),
    ]);
    return { json: lookUpLibrary(await loadLibrary(await cloneFor(call)), query, offset) };
  },
});

const listAutomation = defineTool({
  name: 'list_automation',
  description: "The library's reviewed operations and their inputs.",
  effect: 'reads',
  input: { offset, limit: z.int().min(1).max(50).optional().describe('Default 25, at most 50') },
  run: async ({ offset = 0, limit = 25 }, call) => {
    const automation = await import('../../knowledge/automation/list.ts');
    return { json: await automation.listAutomation(offset, limit, await cloneFor(call)) };
  },
});

const runAutomation = defineTool({
  name: 'run_automation',
  description: 'Run an invocable operation from list_automation, as a query. Takes no Python.',
  effect: 'reads',
  input: { id: z.string().trim().min(1), inputs: scriptData.optional(), engine, timeout_s, ...shown, document, revit },
  run: async ({ id, inputs = {}, engine, timeout_s: timeoutS, title, reason, ...address }, call) => {
    const { planAutomation } = await import('../../knowledge/automation/plan.ts');
    const plan = await planAutomation(id, inputs, await cloneFor(call, address.revit));
    return runForAgent(call, address, {
      ...plan,
      title: title ?? plan.title,
      reason,
      mode: 'query',
      access: 'fixed_script',
      engine,
      timeoutS,
    });
  },
});

export const tools: Tool[] = [listSkills, getSkill, lookupPyrevitApi, listAutomation, runAutomation];

const cloneFor = async ({ caller: { agent } }: ToolCall, named: string = ''): Promise<CloneHint> =>
  !named && agent.lastHost ? cloneOf(agent.lastHost) : loadedClone(named || agent.defaultRevit);

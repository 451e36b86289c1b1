import { expect, test } from 'vitest';
import { listSkills } from '../../src/knowledge/skills/catalog.ts';
import { connectMcp } from '../support/mcp.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test.each([
  ['the core toolset', ['--toolsets=core'], 11_500],
  ['all toolsets', [], 18_000],
])('tools/list and the instructions of %s stay within their budget', async (_, args, budget) => {
  const { client } = await connectMcp(testSandbox(), { args });
  const { tools } = await client.listTools();
  const instructions = client.getInstructions();
  expect(JSON.stringify({ tools, instructions }).length).toBeLessThanOrEqual(budget);
  expect(instructions.length).toBeLessThan(2000);
  expect(instructions.split('\n')[0]).toMatch(/^(?=.*Revit)(?=.*get_context)(?=.*get_skill).{1,249}\.$/);
  const named = [...instructions.matchAll(/skill[ (]"([\w-]+)"/g)].map(([, name]) => name);
  expect(listSkills().skills.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

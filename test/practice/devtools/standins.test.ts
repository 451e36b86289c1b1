import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Practice, startPractice } from '../../support/practice.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { connectDirectly } from './support.ts';

// What the real Python package answered for the same toolset, written by fixtures/record.py.
const fixtures = path.join(import.meta.dirname, 'fixtures');
const real = JSON.parse(readFileSync(path.join(fixtures, 'shapes.json'), 'utf8'));
const sandbox = createSandbox();
let practice: Practice;
let client: Client;

beforeAll(async () => {
  sandbox.enter();
  sandbox.write(
    path.join(sandbox.home, 'settings.json'),
    JSON.stringify({ toolset_folders: [path.join(fixtures, 'shapes')] }),
  );
  practice = await startPractice(sandbox);
  ({ client } = await connectDirectly(sandbox, practice.pid));
});
afterAll(sandbox.dispose);

test('a saved folder is loaded at the start, and listed as the real package lists it', async () => {
  expect((await sandbox.run(['hosts', 'toolsets', '--json'])).json.folders[0].problems).toEqual([]);
  expect((await client.listTools()).tools.slice(-real.tools.length)).toEqual(real.tools);
  expect((await client.listResources()).resources.slice(-2)).toEqual(real.resources);
  expect((await client.listResourceTemplates()).resourceTemplates.slice(-1)).toEqual(real.resourceTemplates);
});

test.each(real.calls)('%s(%j) answers as it does with the real package', async (name, given, expected) => {
  const { content, structuredContent, isError } = await client.callTool({ name, arguments: given });
  expect({ structuredContent, isError, ...(expected.content && { content }) }, JSON.stringify(content)).toEqual(
    expected,
  );
});

test.each(real.reads)('%s reads as it does with the real package', async (uri, contents) => {
  expect((await client.readResource({ uri })).contents).toEqual(contents);
});

test("a pyRevit script sees neither the stand-ins nor the toolset's modules", async () => {
  for (const name of ['mcp', 'pydantic', 'RevitDevTool', 'shapes_mcp'])
    expect((await practice.run(`import ${name}`)).error.message).toContain('No module named');
});

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { answerApproval, listApprovals } from '../../src/approvals/pending.ts';
import { announceConsole } from '../../src/approvals/presence.ts';
import { getTool, listTools } from '../../src/saved-tools/catalog.ts';
import { toolFolder } from '../../src/saved-tools/store-files.ts';
import { setSettings } from '../support/agent.ts';
import { startPractice } from '../support/practice.ts';
import { markDoors, seedTool } from '../support/saved-tools.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

/** Runs `tools …` at a terminal, typing one answer for each question. */
const answering = async (sandbox, words, ...answers) => {
  const terminal = openTerminal(sandbox, ['tools', ...words], { rows: 200, cols: 200 });
  for (const [index, answer] of answers.entries()) {
    await terminal.see(new RegExp(`(Approve\\? \\[y/N\\].*){${index + 1}}`, 's'));
    terminal.type(`${answer}\r`);
  }
  const code = await terminal.ended;
  await new Promise((resolve) => terminal.emulator.write('', resolve));
  return { code, screen: terminal.screen() };
};

test('a person saves, replaces, restores and deletes a tool, and Enter alone is a no', async () => {
  const sandbox = testSandbox();
  expect((await sandbox.run(['tools'])).stdout).toContain('No tool is saved yet');
  sandbox.write('türen.py', Buffer.from('\uFEFFresult = "Türen"\r\n', 'utf16le'));
  sandbox.write('schema.json', `\uFEFF${JSON.stringify(markDoors.parameters)}`);
  const save = ['save', 'mark_doors', 'türen.py', '--description=Marks', '--parameters=@schema.json', '--tested=2025'];
  const piped = await sandbox.run(['tools', ...save], { input: 'y\n' });
  expect(piped.code).toBe(3);
  expect(piped.stderr).toContain('This needs a person');
  expect((await answering(sandbox, save, 'y')).code).toBe(0);
  const first = getTool('mark_doors');
  expect(first).toMatchObject({ code: 'result = "Türen"\n', approvedVia: 'terminal', testedRevitYears: [2025] });

  sandbox.write('new.py', 'result = 2');
  expect((await answering(sandbox, ['save', 'mark_doors', 'new.py'], 'y')).screen).toContain('+result = 2');
  expect(getTool('mark_doors')).toMatchObject({ parameters: first.parameters, testedRevitYears: [] });
  const short = first.revision.slice(0, 12);
  expect((await sandbox.run(['tools', 'show', 'mark_doors'])).stdout).toContain(`Replaced ${short} on`);
  expect((await sandbox.run(['tools', 'show', 'mark_doors', '--diff'])).stdout).toContain('-result = "Türen"');
  await answering(sandbox, ['save', 'mark_doors', `--revision=${short}`], 'y');
  expect(getTool('mark_doors').revision).toBe(first.revision);

  expect((await answering(sandbox, ['delete', 'mark_doors'], '')).code).toBe(3);
  expect((await sandbox.run(['tools', 'list', '--json'])).json.tools).toHaveLength(1);
  expect((await answering(sandbox, ['delete', 'mark_doors'], 'yes')).code).toBe(0);
  expect(listTools().tools).toEqual([]);
});

test('a successful run becomes a tool, which runs once a person agrees at the terminal or in the console', async () => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox, { year: 2025 });
  const send = async (inputs) =>
    (await sandbox.run(['agent', 'run', '-', '--mode=modify', `--inputs=${inputs}`], { input: 'x = 1' })).json
      .request_id;
  for (const [inputs, why] of [
    ['{"ids":[1]}', 'input "ids"'],
    ['{"host":{"error":{"type":"KeyError","message":"x"}}}', 'ended ok'],
  ]) {
    expect((await sandbox.run(['tools', 'save', 'from_run', `--from=${await send(inputs)}`])).stderr).toContain(why);
  }
  await answering(sandbox, ['save', 'from_run', `--from=${await send('{"label":"a","width":1.5}')}`], 'y');
  expect(getTool('from_run')).toMatchObject({ mode: 'action', code: 'x = 1\n', testedRevitYears: [2025] });

  const run = ['run', 'from_run', '--arg', 'label=a=b', '--arg', 'width=2'];
  const { code, screen } = await answering(sandbox, [...run, '--dry-run'], 'y');
  expect(code).toBe(0);
  expect(screen).toMatch(/"label": "a=b".*"decision": "rolled_back"/s);
  expect(host.lines().at(-1)).toContain('"width":2.0');
  expect((await sandbox.run(['tools', 'run', 'from_run', '--arg', 'width=x'])).json.message).toContain(
    '"width" must be',
  );

  announceConsole();
  const scripted = sandbox.run(['tools', ...run]);
  await expect.poll(listApprovals).toHaveLength(1);
  await answerApproval(listApprovals()[0].id, { choice: 'yes', channel: 'console' });
  expect((await scripted).json.decision).toBe('committed');
});

test('an export carries no approval, and an import asks about each tool', async () => {
  const source = testSandbox();
  const tools = [await seedTool({ name: 'first', code: 'x = r"C:\\Users\\ana\\a.csv"' }), await seedTool()];
  const file = path.join(source.cwd, 'tools.json');
  expect((await source.run(['tools', 'export', '-o', file])).stderr).toContain('first names a private path on line 1');
  expect(readFileSync(file, 'utf8')).not.toMatch(/signature|author/);
  expect((await source.run(['tools', 'export', '-o', file])).code).toBe(2);

  await seedTool({ name: 'accents', code: 'x = "Türen 🚪"' });
  const piped = await source.run(['tools', 'export', 'accents']);
  expect(piped.stdout).toMatch(/^[\n -~]+$/);
  expect(piped.json.tools[0].code).toBe('x = "Türen 🚪"\n');

  const target = testSandbox();
  expect((await target.run(['tools', 'import', file])).code).toBe(3);
  expect((await answering(target, ['import', file], 'n', 'y')).screen).toMatch(/first: refused\s+mark_doors: saved/);
  expect(listTools().tools.map(({ revision }) => revision)).toEqual([tools[1].revision]);

  const broken = target.write('broken.json', readFileSync(file, 'utf8').replace('result =', 'result = ='));
  expect((await target.run(['tools', 'import', broken])).stderr).toMatch(/syntax_error.*mark_doors/);
});

test('a tool that is not approved is listed as such, and comes back through its own revision file', async () => {
  const sandbox = testSandbox();
  const file = path.join(toolFolder('mark_doors'), `${(await seedTool()).revision}.json`);
  writeFileSync(file, readFileSync(file, 'utf8').replace('result =', 'edited ='));
  expect((await sandbox.run(['tools', 'list'])).stdout).toMatch(/mark_doors +not approved/);
  expect((await answering(sandbox, ['import', file], 'y')).screen).toContain('edited after export');
  expect(getTool('mark_doors').code).toContain('edited =');
});

test('an exported tool really runs on the practice host with nobody there, unless free-form scripts are off', async () => {
  const sandbox = testSandbox();
  const code =
    'walls = DB.FilteredElementCollector(doc).OfClass(DB.Wall)\nresult = [walls.GetElementCount() > 0, repr(inputs["n"])]';
  const parameters = { type: 'object', properties: { n: { type: 'number' } } };
  sandbox.write('tool.json', JSON.stringify({ name: 'probe', description: 'x', mode: 'read', code, parameters }));
  await startPractice(sandbox);
  const run = ['tools', 'run', 'probe', '--file=tool.json', '--revit=practice', '--arg=n=3'];
  const { json } = await sandbox.run(run);
  expect(json).toMatchObject({ result: [true, '3.0'], practice: true });
  const { request } = (await sandbox.run(['agent', 'show', json.request_id, '--json'])).json;
  expect([request.input_names, request.inputs]).toEqual([['n'], undefined]);
  setSettings(sandbox, { saved_tools_only: true });
  expect((await sandbox.run(run)).json.error).toBe('saved_tools_only');
});

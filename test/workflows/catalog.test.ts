import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCommand, listCommands } from '../../src/workflows/commands/catalog.ts';
import { commandRun } from '../../src/workflows/commands/run.ts';
import { agentAndHost } from '../support/agent.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { writeBundle } from './support.ts';

const YAML = `title:
  en_us: Door\n    Check
agent:
  expose: true
  mode: query
  description: Prüft Türen.

  # The level is optional.
  inputs:
    level:
      type: string
      required: false
  returns: Door ids
`;
const LISTED = {
  id: 'Studio/Doors',
  mode: 'query',
  description: 'Prüft Türen.',
  inputs: { level: { type: 'string', required: false } },
  returns: 'Door ids',
};

test('only exposed bundles of enabled extensions are listed, without Revit, and no credential is shown', async () => {
  const sandbox = testSandbox();
  const [shared, off] = [path.join(sandbox.root, 'Проекты'), path.join(sandbox.root, 'off')];
  writeBundle(sandbox, 'Doors', YAML, 'pass', shared);
  writeBundle(sandbox, 'Hidden', 'agent:\n  expose: false\n');
  writeBundle(sandbox, 'Plain', 'title: agent: x\n');
  writeBundle(sandbox, '_Draft', YAML);
  for (const file of ['bundle.yaml', 'script.py'])
    sandbox.write(`${off}/Old.extension/a.tab/b.panel/c.pushbutton/${file}`, YAML);
  pyrevitFiles(sandbox).user(
    `[core]\nuserextensions = ${JSON.stringify([shared, off, '/nowhere'])}\n[Old.extension]\ndisabled = true\npassword = hunter2\n`,
  );
  const { json, stdout } = await sandbox.run(['commands', 'list', '--json']);
  expect(json).toEqual({ commands: [{ ...LISTED, title: 'Door Check' }] });
  expect(stdout).not.toContain('hunter2');
});

test.each(['Tools (old)', 'A+B', 'Odd (', 'Büro'])('the extension %s is left out once it is disabled', async (name) => {
  const sandbox = testSandbox();
  for (const file of ['bundle.yaml', 'script.py'])
    sandbox.write(`${sandbox.pyrevit}/Extensions/${name}.extension/a.tab/b.panel/c.pushbutton/${file}`, YAML);
  expect(listCommands().commands).toHaveLength(1);
  pyrevitFiles(sandbox).user(`[core]\n[${name}.extension]\ndisabled = true\n`);
  expect((await sandbox.run(['commands', 'list', '--json'])).json.commands).toEqual([]);
});

test.each([
  ['a BOM and CRLF', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${YAML}`, 'utf16le')],
  ['a tooltip that is not YAML', `tooltip: Note: see: this\n${YAML}author: a: b\n`],
  ['no-break spaces', YAML.replaceAll(' ', '\u00a0')],
  ['tabs', YAML.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
  [
    'other letter case',
    YAML.replace('agent:', 'Agent:').replace('expose: true', 'Expose: True').replace('query', 'Query'),
  ],
])('a bundle.yaml with %s reads the same', (_, yaml) => {
  writeBundle(testSandbox(), 'Doors', yaml);
  expect(listCommands()).toMatchObject({ commands: [{ ...LISTED, title: 'Door Check' }], problems: undefined });
});

test.each([
  ['agent:\n  expose: true\n  mode: write\n', 'pass', /mode/],
  ['agent:\n  expose: true\n  inputs: [\n', 'pass', /not valid YAML.*line \d/],
  ['agent:\n  expose: true\n  inputs:\n    a: {type: wall}\n', 'pass', /inputs\.a\.type/],
  ['agent:\n  expose: true.\n', 'pass', /true or false/],
  ['agent:\n  expose: true\n  inputs:\n    a: {type: integer, default: x}\n', 'pass', /must be an integer/],
  ['agent:\n  expose: true\n', '', /no script\.py/],
])('a broken bundle is named with its cause, and hides no other: %j', (yaml, script, cause) => {
  const sandbox = testSandbox();
  writeBundle(sandbox, 'Doors', YAML);
  writeBundle(sandbox, 'Broken', yaml, script);
  expect(listCommands()).toMatchObject({ commands: [LISTED], problems: [expect.stringMatching(cause)] });
  expect(() => findCommand('Broken')).toThrow(cause);
});

test("Python's type names, yes and no, and a colon in prose are understood", () => {
  const yaml = `tooltip: Note: slow
agent:
  expose: yes
  mode: dry-run
  returns: Ids: one for each door
  inputs:
    count: {type: int, required: yes}
    all: {type: bool, default: no}
`;
  writeBundle(testSandbox(), 'Doors', yaml);
  expect(listCommands().commands).toMatchObject([
    {
      ...{ mode: 'dry_run', description: 'Note: slow', returns: 'Ids: one for each door' },
      inputs: { count: { type: 'integer', required: true }, all: { type: 'boolean', default: false } },
    },
  ]);
});

test('any text in a bundle.yaml gives a listing', () => {
  const sandbox = testSandbox();
  const pieces = fc.constantFrom(
    'agent:',
    '\n',
    '  ',
    '\t',
    'expose: true',
    'inputs:',
    '[',
    '&a ',
    '*a',
    '"',
    'x: ',
    '- ',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
      writeBundle(sandbox, 'Any', parts.join(''));
      expect(listCommands().problems?.join() ?? '').not.toMatch(/fault in pyrevit-tui/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a name that two commands have is refused with their ids', () => {
  const sandbox = testSandbox();
  writeBundle(sandbox, 'Doors', YAML);
  const other = path.join(
    sandbox.pyrevit,
    'Extensions/Studio.extension/Studio.tab/More.panel/x.pulldown/Doors.pushbutton',
  );
  for (const file of ['bundle.yaml', 'doors_script.py']) sandbox.write(path.join(other, file), YAML);
  expect(() => findCommand('doors')).toThrow('Studio/Studio/Checks/Doors, Studio/Studio/More/x/Doors');
  expect(findCommand('Studio/Studio/More/x/Doors').folder).toBe(other);
});

test('a repeat of a wrapped change joins the first', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K' }, { args: ['--wait=0.2'] });
  writeBundle(sandbox, 'Mark', 'agent:\n  expose: true\n  mode: modify\n');
  const calls = [
    ['run_command', { command: 'Mark', document: 'Clinic' }],
    ['run_modify', { script: 'x = 1', session: 's', document: 'Clinic' }],
  ];
  for (const [index, [tool, input]] of calls.entries()) {
    await host.next({ hold: true });
    const first = (await call(tool, input)).json;
    expect((await call(tool, input)).json.request_id).toBe(first.request_id);
    await host.waitFor('held', { count: index + 1 });
    await host.release();
    expect((await call('get_run', { run_id: first.request_id, wait_s: 30 })).json.decision).toBe('committed');
  }
  expect(host.requests('run')).toHaveLength(2);
});

test("commands are offered as pyRevit's loader would offer their buttons", () => {
  const sandbox = testSandbox();
  sandbox.enter();
  process.env.PYREVIT_PATH_OVERRIDE = path.join(sandbox.root, 'elsewhere');
  const folder = writeBundle(sandbox, 'Doors', `min_revit_version: "2023"\nmax_revit_version: 2026 # x\n${YAML}`);
  const describe = (manifest) => sandbox.write(path.join(folder, '../../../extension.json'), manifest);
  sandbox.write(path.join(folder, '../../bundle.yaml'), 'min_revit_version: 2024\n');

  describe('{"engine": {"type": "CPython"}, "authusers": ["ana"], "authgroups": []}');
  expect(listCommands().commands).toMatchObject([{ only: 'from Revit 2024, up to Revit 2026, for some users' }]);
  expect(commandRun('Doors', {})).toMatchObject({
    engine: 'cpython',
    features: { command: { conditions: { min_year: 2024, max_year: 2026, users: ['ana'] } } },
  });
  for (const manifest of ['{"authusers": "ana"}', '{"authgroups": [" "]}', '{"authusers": [']) {
    describe(manifest);
    expect(listCommands()).toMatchObject({ commands: [], problems: [expect.stringContaining('authusers')] });
  }
  describe('{"name": "Office", "authusers": ["ana"]}');
  const registry = { extensions: [{ name: 'STUDIO', authusers: ['bo'] }, { name: 'Other', authusers: ['cy'] }, null] };
  sandbox.write(path.join(folder, '../../../../extensions.json'), `\uFEFF${JSON.stringify(registry)}`);
  const source = sandbox.write('office.json', '{"name": "office", "authgroups": ["S-1-5-32-544"]}');
  sandbox.write(
    path.join(sandbox.root, 'elsewhere/pyRevit_config.ini'),
    `[environment]\nsources = ${JSON.stringify([source, sandbox.root])}\n`,
  );
  expect(commandRun('Doors', {}).features.command.conditions).toMatchObject({
    users: ['ana', 'bo'],
    groups: ['S-1-5-32-544'],
  });
  describe('{"default_enabled": "False"}');
  expect(listCommands().commands).toEqual([]);
  delete process.env.PYREVIT_PATH_OVERRIDE;
  sandbox.write(path.join(sandbox.pyrevit, 'pyRevit_config.ini'), '[Studio.extension]\ndisabled = false\n');
  expect(listCommands().commands).toHaveLength(1);
});

import { expect, test } from 'vitest';
import { handshake } from '../../src/clients/handshake.ts';
import { planInstall } from '../../src/clients/plan.ts';
import { clientStatus } from '../../src/clients/status.ts';
import { account, apply, START } from './support.ts';

const servers = (entry) => JSON.stringify({ mcpServers: { 'pyrevit-tui': entry } });

test.each([
  ['not_registered', '{}', undefined],
  ['registered', servers(START), undefined],
  ['other_install', servers({ ...START, args: [`${import.meta.dirname}/../../dist/chunks/cli.js`, 'mcp'] }), 'switch'],
  ['paths_gone', servers({ ...START, command: 'C:\\gone\\node.exe' }), 'node.exe, which is gone'],
  ['paths_gone', servers({ ...START, args: ['/gone/cli.js', 'mcp'] }), 'Run: pyrevit-tui mcp install gemini'],
  ['paths_gone', servers({ ...START, command: 'node' }), 'node, which is gone'],
  ['switched_off', servers({ ...START, disabled: true }), 'Switch it on'],
  ['broken', '{\n,', 'line 2'],
  ['broken', '{"a": 1,}', 'trailing comma'],
  ['broken', `\uFEFF${servers(START)}`, 'encoding'],
  ['broken', Buffer.from('{"a": "T\xfcren"}', 'latin1'), 'Save it as UTF-8'],
])('a file is %s, with its one fix (%#)', (state, content, problem) => {
  const { user, write } = account();
  write(user('.gemini', 'settings.json'), content);
  const [row] = clientStatus({ clients: ['gemini'] });
  expect(row).toMatchObject({ state, installed: true, problem: problem && expect.stringContaining(problem) });
});

test("each scope has its row, which tells of the default Revit and of pyRevit's own server", async () => {
  const { cwd, write } = account();
  write('.mcp.json', '{"mcpServers": {"pyrevit": {}}}');
  await apply(planInstall(['claude'], { revit: '2025' }));
  expect(clientStatus({ project: cwd, clients: ['claude', 'claude-desktop'] })).toMatchObject([
    { scope: 'user', registered: true, pyrevit_entry: false, files: [{ ours: true, revit: '2025' }] },
    { scope: 'project', registered: false, pyrevit_entry: true },
    { client: 'claude-desktop', installed: false },
  ]);
});

test('a profile that was made after the install leaves the registration incomplete', async () => {
  const { app, write } = account();
  await apply(planInstall(['vscode']));
  const profile = write(app('Code', 'User', 'profiles', '1a', 'mcp.json'), '{}');
  const [row] = clientStatus({ clients: ['vscode'] });
  expect(row).toMatchObject({ state: 'incomplete', problem: expect.stringContaining(profile) });
});

test.each(['codex', 'opencode'])("%s's registered entry answers a real handshake", async (client) => {
  account();
  const [change] = await apply(planInstall([client]));
  expect((await handshake(change, 60_000)).tools).toBeGreaterThan(0);
});

test("an entry that cannot start fails the handshake in the server's own words", async () => {
  const { user, write } = account();
  const file = write(user('.claude.json'), servers({ ...START, args: [...START.args, '--no-such-flag'] }));
  await expect(handshake({ client: 'claude', scope: 'user', file }, 60_000)).rejects.toMatchObject({
    type: 'handshake_failed',
    message: expect.stringContaining('--no-such-flag'),
  });
});

test("a project's entry is not run when it chooses the program or its flags", async () => {
  const { write } = account();
  for (const entry of [
    { ...START, command: write('node', '') },
    { ...START, args: ['--version', ...START.args] },
  ]) {
    const file = write('.mcp.json', servers(entry));
    await expect(handshake({ client: 'claude', scope: 'project', file })).rejects.toMatchObject({ type: 'not_ours' });
  }
});

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { clientStatus } from '../../src/clients/status.ts';
import { workstation } from '../doctor/workstation.ts';
import { applyCase, OVERRIDE_CASES } from './override-cases.ts';
import { account, START } from './support.ts';

const statusOf = (client, project) => clientStatus({ clients: [client], project })[0];

test.each(OVERRIDE_CASES)('%s is hidden by %s (%#)', async (client, setting, files) => {
  const sandbox = account();
  await applyCase(sandbox, client, files);
  expect(statusOf(client, sandbox.cwd)).toMatchObject(
    setting ? { state: 'overridden', problem: expect.stringContaining(setting) } : { state: 'registered' },
  );
});

test.skipIf(process.platform === 'darwin').each([
  ['claude', 'ProgramFiles', 'ClaudeCode/managed-mcp.json', '{"mcpServers": {}}'],
  ['claude', 'ProgramFiles', 'ClaudeCode/managed-settings.d/a.json', '{"allowedMcpServers": []}'],
  ['gemini', 'ProgramData', 'gemini-cli/settings.json', '{"mcp": {"allowed": ["other"]}}'],
  ['codex', 'ProgramData', `${process.platform === 'win32' ? 'OpenAI/' : ''}codex/requirements.toml`, '[mcp_servers]'],
])("%s: what %s/%s forbids is an administrator's to change", async (client, folder, file, text) => {
  const sandbox = account();
  await sandbox.mcp('install', client);
  sandbox.write(path.join(sandbox.env[folder], file), text);
  expect(statusOf(client).problem).toContain('Ask an administrator');
});

test("VS Code's own switch is named, by install too", async () => {
  const sandbox = account();
  sandbox.write(sandbox.app('Code', 'User', 'settings.json'), '{ // mine\n"chat.mcp.access": "none", }');
  expect((await sandbox.mcp('install', 'vscode')).stderr).toContain('chat.mcp.access');
  expect(statusOf('vscode').state).toBe('overridden');
});

test.each([
  [{ disabledMcpServers: ['pyrevit-tui'] }, 'registration_overridden', '/mcp'],
  [{ mcpServers: { pyrevit: { command: 'pyrevit.exe' } } }, 'two_servers', 'claude mcp remove --scope local pyrevit'],
])('%j is a fault in its folder, and a warning in another', async (state, code, fix) => {
  const { sandbox } = await workstation();
  await applyCase(sandbox, 'claude', ({ cwd }) => ({ '~/.claude.json': { projects: { [cwd]: state } } }));
  const here = await sandbox.run(['doctor', '--json']);
  expect([here.code, here.json.first]).toMatchObject([1, { code, fix: expect.stringContaining(fix) }]);
  const elsewhere = await sandbox.run(['doctor', '--json', '--bundle=support.zip'], { cwd: sandbox.env.TMP });
  const bundled = strFromU8(unzipSync(readFileSync(elsewhere.json.bundle.file))['doctor.json']);
  expect([bundled.includes(code), bundled.includes(path.basename(sandbox.cwd))]).toEqual([true, false]);
  expect(elsewhere.code).toBe(0);
  expect(elsewhere.json.checks).toContainEqual(
    expect.objectContaining({ state: 'warning', code, fix: expect.stringContaining(sandbox.cwd) }),
  );
});

test('an entry that is only in local scope is not taken for none', async () => {
  const { sandbox, doctor } = await workstation();
  const projects = { [sandbox.cwd]: { mcpServers: { 'pyrevit-tui': START } } };
  sandbox.write(path.join(sandbox.env.HOME, '.claude.json'), JSON.stringify({ projects }));
  const { checks } = (await doctor('--json')).json;
  expect(checks.filter(({ link }) => link === 'clients')).toMatchObject([{ state: 'warning', code: 'local_only' }]);
});

import { existsSync, linkSync, readFileSync, rmSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diagnose } from '../../src/doctor/diagnose.ts';
import { connectPipe } from '../../src/pipe/connect.ts';
import { discoverHosts } from '../../src/pipe/instances.ts';
import { queueAt } from '../../src/requests/queue.ts';
import { startPractice } from '../support/practice.ts';
import { generations, startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { workstation } from './workstation.ts';

const register = async ({ sandbox, cursorConfig }, edit = (_servers) => {}) => {
  await sandbox.run(['mcp', 'install', 'cursor']);
  const config = JSON.parse(readFileSync(cursorConfig, 'utf8'));
  edit(config.mcpServers);
  sandbox.write(cursorConfig, JSON.stringify(config));
};
const codes = ({ checks }, state) => checks.filter((check) => check.state === state).map(({ code }) => code);

// Only Linux can tell this sandbox's Revit from those of other tests.
const seesOnlyOwnRevit = process.platform === 'linux';

test.each(generations)(
  'a sound chain to a host of generation %s is healthy, and nothing is run',
  async (generation) => {
    const station = await workstation({ generation, since_last_call: { selection: [1] } });
    await register(station);
    const { code, json } = await station.doctor('--json');
    expect([code, json.healthy, codes(json, 'fault')]).toEqual([0, true, []]);
    expect(codes(json, 'ok')).toEqual(
      expect.arrayContaining(['pyrevit_found', 'pipe_answers', 'document_open', 'handshake_ok']),
    );
    expect(station.host.requests().map(({ method, params }) => [method, params.keep_changes])).toEqual([
      ['ping', undefined],
      ['get_context', true],
    ]);
    expect((await station.sandbox.run(['agent', 'runs', '--json'])).stdout).not.toContain('req-');
  },
);

const BREAKS = [
  ['no_pyrevit', null, ({ clone }) => rmSync(clone, { recursive: true }), 'Install pyRevit 7.0'],
  ['pyrevit_too_old', null, ({ files }) => files.attach(files.clone('old', '5.2.0'), 2025), 'Install pyRevit 7.0'],
  ['invalid_settings', {}, ({ sandbox }) => sandbox.write(`${sandbox.home}/settings.json`, '{'), 'Mend or delete'],
  ['home_unwritable', {}, ({ sandbox }) => sandbox.write(sandbox.home, ''), 'PYREVIT_TUI_HOME'],
  [
    'config_overridden',
    null,
    ({ sandbox, clone }) => sandbox.write(`${clone}/pyRevit_config.ini`, ''),
    'configs agent',
  ],
  ['host_disabled', null, ({ files }) => files.user('[agent]\n'), 'configs agent enable'],
  ['host_disabled', null, ({ files }) => files.machine('[agent.admin]\nenabled = false'), 'Ask an administrator'],
  ['host_disabled', { generation: 'D', enabled: false }, () => {}, 'configs agent enable'],
  ...(seesOnlyOwnRevit
    ? [
        ['revit_closed', {}, ({ host }) => host.stop(), 'Start Revit'],
        ['not_reloaded', { register: false }, () => {}, 'Reload pyRevit'],
        ['stale_instance', {}, ({ host }) => host.kill(), 'Start Revit'],
        ['no_pipe', {}, ({ host }) => rmSync(host.address), 'Restart Revit'],
      ]
    : []),
  ['no_answer', {}, ({ host }) => host.always({ method: 'ping', reply_text: 'HTTP/1.1 400' }), 'Restart Revit'],
  ['revit_busy', { dialog: 'Save reminder', busyAfterMs: 20 }, () => {}, 'Close the dialog'],
  ['host_not_ready', {}, ({ host }) => host.always({ method: 'get_context', refuse: 'host_not_ready' }), 'Wait until'],
  [
    'document_not_in_session',
    { generation: 'K', documents: [{ title: 'Clinic', in_session: false }] },
    () => {},
    'agent panel',
  ],
  [
    'engine_unavailable',
    {},
    ({ host }) => {
      const scripting = { default_engine: 'cpython', engines: { cpython: { available: false } } };
      return host.always({ method: 'get_context', result: { document: { title: 'Clinic' }, scripting } });
    },
    'engine ironpython',
  ],
  [
    'pipe_taken',
    { generation: 'R' },
    async ({ sandbox, host }) => {
      const socket = (await connectPipe((await discoverHosts())[0])).on('error', () => {});
      sandbox.onDispose(() => socket.destroy());
      await host.waitFor('connected');
      if (process.platform === 'win32') return;
      // A Windows pipe stays listed while it is taken. The socket goes, so one that takes nobody stands in.
      const standIn = net.createServer().listen(`${host.address}.0`);
      await vi.waitFor(() => linkSync(`${host.address}.0`, host.address), 30_000);
      standIn.close();
    },
    "that program's run",
  ],
  [
    'registration_off',
    {},
    (station) => register(station, (servers) => Object.assign(servers['pyrevit-tui'], { disabled: true })),
    'Switch it on in Cursor',
  ],
  ['no_document', { documents: [] }, () => {}, 'Open a model'],
  ['no_session', { generation: 'K', session: 'inactive' }, () => {}, 'Start one in the agent panel'],
  ['session_paused', { generation: 'K', session: 'panel_hidden' }, () => {}, 'Resume it'],
  ['paused', {}, ({ sandbox }) => sandbox.run(['agent', 'pause']), 'agent resume'],
  ['policy_unreadable', {}, ({ officePolicy }) => officePolicy('{"lock": '), 'Ask an administrator'],
  [
    'registration_gone',
    {},
    (station) =>
      register(station, (servers) =>
        Object.assign(servers['pyrevit-tui'], { command: path.join(station.sandbox.root, 'gone', 'node') }),
      ),
    'mcp install cursor',
  ],
  [
    'handshake_failed',
    {},
    (station) => register(station, (servers) => servers['pyrevit-tui'].args.push('--no-such-flag')),
    'mcp uninstall cursor',
  ],
  [
    'two_servers',
    {},
    (station) => register(station, (servers) => Object.assign(servers, { pyrevit: { command: 'pyrevit.exe' } })),
    'pyrevit mcp uninstall cursor',
  ],
  [
    'client_config_broken',
    {},
    ({ sandbox, cursorConfig }) => sandbox.write(cursorConfig, '{"mcpServers": {'),
    'Mend the file',
  ],
];

test.each(BREAKS)('%s is the first broken link, with its one fix (%#)', async (expected, hostOptions, breakIt, fix) => {
  const station = await workstation(hostOptions);
  await breakIt(station);
  const { code, json } = await station.doctor('--json');
  expect([code, json.first]).toMatchObject([1, { code: expected, fix: expect.stringContaining(fix) }]);
});

test("another process on Revit's pipe is named as such", async () => {
  const { sandbox, host, doctor } = await workstation();
  const impostor = await startScriptedHost(sandbox, { register: false, processName: 'other' });
  sandbox.write(host.instanceFile, readFileSync(host.instanceFile, 'utf8').replace(host.pipe, impostor.pipe));
  expect((await doctor('--json')).json.first).toMatchObject({ code: 'wrong_pipe_server', pid: host.pid });
  expect(impostor.requests('get_context')).toEqual([]);
});

// No mode keeps root out of a socket, so the system's refusal is played.
test.skipIf(process.platform === 'win32')('a pipe that does not admit this logon is named as such', async () => {
  await workstation();
  const denial = Object.assign(new Error('connect EACCES'), { code: 'EACCES' });
  const connect = vi.spyOn(net, 'connect').mockImplementation(() => new net.Socket().destroy(denial));
  onTestFinished(() => connect.mockRestore());
  const { first } = await diagnose({ client: 'cli' });
  expect(first).toMatchObject({ code: 'pipe_denied', fix: expect.stringContaining('desktop session') });
});

test('a policy that was saved under another name is pointed out', async () => {
  const { sandbox, doctor } = await workstation();
  sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui/policy.json.txt'), '{"lock": true}');
  expect(codes((await doctor('--json')).json, 'warning')).toContain('policy_misnamed');
});

test('in words, the dialog is named, its controls are spelled out, and the fix comes last', async () => {
  const { doctor } = await workstation({ dialog: 'Save reminder\u001b[2J', busyAfterMs: 20 });
  const { stdout } = await doctor();
  expect(stdout).toContain('Save reminder\\u001b[2J');
  expect(stdout).toMatch(/\nFirst broken link: A dialog.*\nFix: Close the dialog or finish the command in Revit.\n$/);
});

test("a host that an agent is using is not asked, and the agent's run ends well", async () => {
  const { sandbox, host, doctor } = await workstation({ generation: 'R' });
  await host.next({ hold: true });
  const run = sandbox.run(['agent', 'run', sandbox.write('a.py', 'x = 1')]);
  await host.waitFor('held');
  const connections = host.events('connected').length;
  const { code, json } = await doctor('--json');
  expect([code, host.events('connected').length]).toEqual([0, connections]);
  expect(codes(json, 'note')).toContain('host_in_use');
  await host.release();
  expect((await run).code).toBe(0);
});

test('a dialog that an agent is waiting behind is still named', async () => {
  const { sandbox, doctor } = await workstation({ dialog: 'Save reminder', busyAfterMs: 20 });
  sandbox.start(['agent', 'context']);
  await vi.waitFor(async () => expect(queueAt((await discoverHosts())[0])).toHaveLength(1), 30_000);
  await vi.waitFor(async () => {
    expect((await doctor('--json')).json.first).toMatchObject({
      code: 'revit_busy',
      detail: expect.stringContaining('Save reminder'),
    });
  }, 20_000);
});

test.each(['R', 'D'])("another program's run on a host of generation %s is no fault", async (generation) => {
  const { host, doctor } = await workstation({ generation, busyAfterMs: 20 });
  await host.next({ hold: true });
  const socket = await connectPipe((await discoverHosts())[0]);
  socket.on('error', () => {}).write('{"id": 1, "method": "run", "params": {"script": "x = 1"}}\n');
  await host.waitFor('held');
  const { code, json } = await doctor('--json');
  socket.destroy();
  expect([code, codes(json, 'warning')]).toEqual([0, expect.arrayContaining(['foreign_run'])]);
});

test('each of two Revits is checked, --revit picks one, and leftovers stay where they are', async () => {
  const { sandbox, doctor } = await workstation({ year: 2024 });
  const [empty, crashed] = await Promise.all(
    [{ documents: [] }, {}].map((options) => startScriptedHost(sandbox, options)),
  );
  await crashed.kill();
  const { json } = await doctor('--json');
  expect(json.first).toMatchObject({ code: 'no_document', pid: empty.pid });
  expect(codes(json, 'note')).toEqual(expect.arrayContaining(['several_hosts', 'stale_instance']));
  expect(existsSync(crashed.instanceFile)).toBe(true);
  const picked = await Promise.all(
    ['2024', '2021', 'practice', 'newest'].map((revit) => doctor('--json', `--revit=${revit}`)),
  );
  expect(picked.map(({ code, json }) => [code, json.first?.code])).toEqual([
    [0, undefined],
    [1, 'no_such_revit'],
    [1, 'practice_closed'],
    [1, 'no_such_revit'],
  ]);
});

test('what somebody chose is shown, and is no fault', async () => {
  const { files, clone, doctor, officePolicy } = await workstation({ policy: 'ask' });
  files.machine('[agent]\nenabled = true\npolicy = readonly\nengine = cpython ; fast', { locked: true });
  files.attach(files.clone('old', '4.8.16'), 2021);
  files.attach(clone, 2025);
  officePolicy('{"lock": true, "saved_tools_only": true, "contact": "BIM desk"}');
  const { code, json } = await doctor('--json');
  expect(code).toBe(0);
  expect(codes(json, 'warning')).toEqual(
    expect.arrayContaining(['old_attachment', 'config_ignored', 'config_overridden', 'locked', 'not_registered']),
  );
  expect(json.checks.find((check) => check.code === 'office_policy')).toMatchObject({
    summary: expect.stringContaining('saved tools only'),
    detail: 'Contact: BIM desk',
  });
});

test("a host whose policy is not the file's is pointed out", async () => {
  const { doctor } = await workstation({ policy: 'readonly' });
  expect(codes((await doctor('--json')).json, 'warning')).toContain('policy_differs');
});

test("after the README's practice steps the doctor finds no fault, and says what it did not check", async () => {
  const sandbox = testSandbox();
  await sandbox.run(['mcp', 'install', 'claude', '--revit=practice']);
  await startPractice(sandbox);
  const { code, json } = await sandbox.run(['doctor', '--json']);
  expect([code, codes(json, 'fault'), codes(json, 'warning')]).toEqual([0, [], []]);
  expect(codes(json, 'note')).toContain('practice_only');
  const inConsole = await diagnose({ client: 'console' });
  expect(inConsole.checks.map((check) => check.code)).toEqual(json.checks.map((check) => check.code));
});

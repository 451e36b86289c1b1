// Full and read-only disks, suspended processes, upgrades and hosts that misbehave.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const PRLIMIT = '/usr/bin/prlimit';
const UNSHARE = '/usr/bin/unshare';
const canMount = spawnSync(UNSHARE, ['-rm', '/bin/mount', '--bind', '/tmp', '/tmp']).status === 0;

/** With a limit of 0 a process can make files but write nothing to them, as on a full disk. */
const limitFiles = (pid: number, size: string) => execFileSync(PRLIMIT, [`--pid=${pid}`, `--fsize=${size}:`]);

const runUnder = (sandbox, [program, ...wrapper]: string[], args: string[]) =>
  spawnSync(program, [...wrapper, process.execPath, cliPath(), ...args], { env: sandbox.env, encoding: 'utf8' });

const writeOld = (sandbox, ...files: string[]) =>
  files.map((name) => {
    const file = sandbox.write(path.join(sandbox.home, name), 'old');
    for (const each of [file, path.dirname(file)]) utimesSync(each, 1, 1);
    return file;
  });

test.skipIf(!existsSync(PRLIMIT))(
  'the verdict of a change that met a full disk is written later, and its retry runs',
  async () => {
    const { sandbox, host, mcp, call, show } = await agentAndHost();
    await call('get_context');
    await sandbox.run(['agent', 'pause']);
    const first = call('run_modify', change());
    await expect.poll(async () => (await sandbox.run(['agent', 'runs', '--status=paused'])).stdout).toContain('req-');
    limitFiles(mcp.pid, '0');
    await sandbox.run(['agent', 'resume']);
    const { outcome, request_id, message } = (await first).json;
    expect([outcome, message]).toEqual(['not_sent', expect.stringContaining('this drive')]);
    limitFiles(mcp.pid, 'unlimited');
    await expect.poll(async () => (await show(request_id)).outcome).toBe('not_sent');
    expect((await call('run_modify', change())).json.decision).toBe('committed');
    expect(host.executions()).toBe(1);
  },
);

test.skipIf(!existsSync(PRLIMIT))('the lock, the pause and clean-up work on a full disk', async () => {
  const sandbox = testSandbox();
  const [old] = writeOld(sandbox, 'journal/v1/2020-01-01.jsonl');
  for (const args of [
    ['lock', '--reason=Audit'],
    ['agent', 'pause'],
    ['agent', 'runs'],
  ])
    expect(runUnder(sandbox, [PRLIMIT, '--fsize=0'], args).status, args.join(' ')).toBe(0);
  expect((await sandbox.run(['lock', '--status'])).stdout).toContain('Locked');
  expect((await sandbox.run(['agent', 'status'])).stdout).toContain('PAUSED');
  expect(existsSync(old)).toBe(false);
});

test.skipIf(!canMount)('a read-only folder is named as the cause, and Revit is not blamed', async () => {
  const sandbox = testSandbox();
  await startScriptedHost(sandbox);
  sandbox.write(path.join(sandbox.home, 'note.txt'), '');
  const mount = `/bin/mount --bind -o ro "${sandbox.home}" "${sandbox.home}" && exec "$@"`;
  const run = (...args) => runUnder(sandbox, [UNSHARE, '-rm', '/bin/sh', '-c', mount, 'sh'], args);
  for (const said of [run('agent', 'context').stderr, run('agent', 'status').stdout]) {
    expect(said).toMatch(/read-only.*PYREVIT_TUI_HOME/s);
    expect(said).not.toMatch(/spelling|not responding/);
  }
});

test("clean-up takes the practice host's old records, and nothing of the user's", async () => {
  const sandbox = testSandbox();
  const ours = writeOld(
    sandbox,
    'journal/v1/2020-01-01.jsonl',
    'practice/runs/20200101-120000-0123456789ab/script.py',
    'practice/captures/20200101-120000-012345.png',
    'sessions/session-old.json',
  );
  const folders = [
    'sessions',
    'progress',
    'batches/v1',
    'cache',
    'hosts',
    'queue',
    'locks',
    'consoles',
    'practice/runs',
  ];
  const theirs = writeOld(
    sandbox,
    ...folders.flatMap((folder) => [`${folder}/notes/a.txt`, `${folder}/2024_1 plan.v8.txt`]),
  );
  for (const args of [['agent', 'runs'], ['agent', 'sessions'], ['approvals']]) await sandbox.run(args);
  expect(ours.filter(existsSync)).toEqual([]);
  expect(theirs.filter(existsSync)).toEqual(theirs);
});

test('a run with neither a final record nor a reply is unknown once a later one has finished', async () => {
  const { call, show } = await agentAndHost({}, { args: ['--wait=1'] });
  const { request_id } = (await call('run_modify', change('x = 1', { lose_record: true, cut_reply: true }))).json;
  await expect.poll(async () => (await show(request_id)).run_id).toBeTruthy();
  expect((await show(request_id)).outcome).toBe('running');
  await call('run_query', { script: 'y = 1' });
  await expect
    .poll(() => show(request_id))
    .toMatchObject({ outcome: 'unknown', safe_to_resend: false, error_type: 'record_lost' });
});

test.skipIf(process.platform === 'win32')(
  'cancelling a suspended command frees its turn, and it never runs',
  async () => {
    const { sandbox, host, call } = await agentAndHost();
    await call('get_context');
    const holder = call('run_query', { script: 'slow = 1', inputs: { host: { hold: true } } });
    await host.waitFor('held');
    const command = sandbox.start(['agent', 'run', sandbox.write('c.py', 'suspended = 1'), '--mode=modify']);
    await expect.poll(() => command.output.stderr).toContain('Queued behind');
    command.kill('SIGSTOP');
    await host.release();
    await holder;
    const behind = call('run_query', { script: 'behind = 1' });
    const [id] = command.output.stderr.match(/req-\w+/);
    expect((await sandbox.run(['agent', 'status'])).stdout).toContain(`${id} (process ${command.pid})`);
    expect((await sandbox.run(['agent', 'cancel', id])).stdout).toContain('Withdrawn');
    expect((await behind).json.status).toBe('ok');
    command.kill('SIGCONT');
    expect((await command.ended).json).toMatchObject({ error: 'cancelled', outcome: 'not_sent' });
    expect(host.executions('suspended')).toBe(0);
  },
);

test('a run that fails after an upgrade under the server keeps its whole verdict', async () => {
  const sandbox = testSandbox();
  const install = path.join(sandbox.root, 'install');
  cpSync(packagePath('dist'), path.join(install, 'dist'), {
    recursive: true,
    filter: (file) => !file.endsWith('cache'),
  });
  symlinkSync(packagePath('src'), path.join(install, 'src'), 'junction');
  const [, { call }] = await Promise.all([
    startScriptedHost(sandbox),
    connectMcp(sandbox, { cli: path.join(install, 'dist', 'cli.js') }),
  ]);
  await call('run_modify', change('fine = 1'));
  const chunks = path.join(install, 'dist', 'chunks');
  for (const name of readdirSync(chunks)) rmSync(path.join(chunks, name), { recursive: true });
  const directive = { error: 'KeyError', response: { decision: 'rollback_incomplete' } };
  expect((await call('run_modify', change('fails = 1', directive))).json).toMatchObject({
    alarm: expect.stringContaining('ROLLBACK INCOMPLETE'),
    request_id: expect.stringMatching(/^req-/),
    error: { type: 'KeyError' },
    note: expect.stringContaining('restart your client'),
  });
  expect((await call('get_run')).json.error).toBe('restart_needed');
});

test('a host error that happens to be called "paused" is reported once', async () => {
  const { host, call } = await agentAndHost();
  await host.always({ refuse: 'paused' });
  expect((await call('run_modify', change())).json).toMatchObject({ error: 'paused', outcome: 'not_run' });
  expect(host.requests('run')).toHaveLength(1);
});

test('a failure in the background leaves a trace that doctor points to', async () => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.home, 'journal', 'v1', 'pruned', 'in-the-way'), '');
  await sandbox.run(['agent', 'runs']);
  expect((await sandbox.run(['doctor', '--json'])).stdout).toMatch(/background_failure.*Clean-up failed/s);
});

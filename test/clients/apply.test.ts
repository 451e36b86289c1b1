import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { planInstall, planUninstall } from '../../src/clients/plan.ts';
import { cliPath } from '../../src/platform/paths.ts';
import { account, apply, isWindows, readJson } from './support.ts';

const age = (file, seconds) => utimesSync(file, new Date(), new Date(Date.now() - seconds * 1000));
const DAY = 86_400;

test("another writer's change between the plan and the write is kept", async () => {
  const { user, write } = account();
  const file = write(user('.cursor', 'mcp.json'), '{}');
  const plan = planInstall(['cursor']);
  write(file, '{"mcpServers": {"new": {}}}');
  const [{ backup }] = await apply(plan);
  expect(Object.keys(readJson(file).mcpServers)).toEqual(['new', 'pyrevit-tui']);
  expect(readFileSync(backup, 'utf8')).toBe('{"mcpServers": {"new": {}}}');
  expect(readdirSync(path.dirname(file))).toEqual(['mcp.json']);
});

test('comments that arrive after the plan still need force', async () => {
  const { user, write } = account();
  const plan = planInstall(['cursor']);
  write(user('.cursor', 'mcp.json'), '// mine\n{}');
  expect(await apply(plan)).toMatchObject([{ action: 'fail', error: { type: 'has_comments' } }]);
});

test("the write waits for Claude Code's lock, and keeps what it wrote meanwhile", async () => {
  const { user, write } = account();
  const file = write(user('.claude.json'), '{}');
  mkdirSync(`${file}.lock`);
  const applying = apply(planInstall(['claude']));
  await expect.poll(() => readdirSync(user()).join()).toContain('-staged-');
  expect(readJson(file)).toEqual({});
  write(file, '{"numStartups": 2}');
  rmdirSync(`${file}.lock`);
  await applying;
  expect(Object.keys(readJson(file))).toEqual(['numStartups', 'mcpServers']);
  expect(existsSync(`${file}.lock`)).toBe(false);
});

test('a lock that a crashed client left does not block the write', async () => {
  const { user } = account();
  mkdirSync(user('.claude.json.lock'));
  age(user('.claude.json.lock'), 3600);
  expect(await apply(planInstall(['claude']))).toMatchObject([{ action: 'add' }]);
});

test.skipIf(isWindows)('mode and symlink survive, and new user files and backups are private', async () => {
  const { root, user, write } = account();
  const real = write(path.join(root, 'dotfiles', 'claude.json'), '{}');
  chmodSync(real, 0o664);
  symlinkSync(real, user('.claude.json'));
  const [claude, codex] = await apply(planInstall(['claude', 'codex']));
  expect(lstatSync(user('.claude.json')).isSymbolicLink()).toBe(true);
  expect(readJson(real).mcpServers).toHaveProperty('pyrevit-tui');
  expect([real, codex.file, claude.backup].map((file) => statSync(file).mode & 0o777)).toEqual([0o664, 0o600, 0o600]);
});

test.skipIf(isWindows)('a link to a file that does not exist yet stays a link', async () => {
  const { root, user } = account();
  symlinkSync(path.join(root, 'claude.json'), user('.claude.json'));
  await apply(planInstall(['claude']));
  expect(existsSync(path.join(root, 'claude.json'))).toBe(true);
  await apply(planUninstall(['claude']));
  expect(lstatSync(user('.claude.json')).isSymbolicLink()).toBe(true);
  expect(existsSync(path.join(root, 'claude.json'))).toBe(false);
});

test('a read-only file is refused', async () => {
  const { user, write } = account();
  chmodSync(write(user('.claude.json'), '{}'), 0o444);
  expect(await apply(planInstall(['claude']))).toMatchObject([{ error: { type: 'read_only_config' } }]);
});

test('an entry that was added is reported as added, even if its receipt cannot be written', async () => {
  const { home, write } = account();
  write(path.join(home, 'clients', 'receipts'), '');
  expect(await apply(planInstall(['claude']))).toMatchObject([{ action: 'add' }]);
});

test('nothing is changed when the backup cannot be made', async () => {
  const { home, user, write } = account();
  const file = write(user('.claude.json'), '{}');
  write(path.join(home, 'clients', 'backups'), '');
  expect(await apply(planInstall(['claude']))).toMatchObject([{ error: { type: 'file_error' } }]);
  expect(readFileSync(file, 'utf8')).toBe('{}');
});

test.skipIf(isWindows)('a full disk leaves the file as it was, and no half backup', () => {
  const { home, user, write } = account();
  const before = JSON.stringify({ history: 'x'.repeat(100_000) });
  const file = write(user('.claude.json'), before);
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$@"', 'sh', process.execPath, cliPath()];
  expect(spawnSync('/bin/sh', [...limited, 'mcp', 'install', 'claude']).status).toBe(2);
  expect(readFileSync(file, 'utf8')).toBe(before);
  expect(readdirSync(path.join(home, 'clients', 'backups'))).toEqual([]);
});

test('backups go after 14 days', async () => {
  const { user, write } = account();
  write(user('.claude.json'), '{}');
  const done = [...(await apply(planInstall(['claude']))), ...(await apply(planUninstall(['claude'])))];
  age(path.dirname(done[0].backup), 14.1 * DAY);
  age(path.dirname(done[1].backup), 13.9 * DAY);
  await apply(planInstall(['claude']));
  expect(done.map(({ backup }) => existsSync(backup))).toEqual([false, true]);
});

test('with a damaged receipt, uninstalling removes the entry and nothing else', async () => {
  const { home, write } = account();
  const [{ file }] = await apply(planInstall(['cursor']));
  const receipts = path.join(home, 'clients', 'receipts');
  write(path.join(receipts, readdirSync(receipts)[0]), '{"vers');
  await apply(planUninstall(['cursor']));
  expect(readJson(file)).toEqual({ mcpServers: {} });
});

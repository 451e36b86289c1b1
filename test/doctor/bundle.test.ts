import { readFileSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scrubAll } from '../../src/doctor/scrub.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { workstation } from './workstation.ts';

const unzip = (file) =>
  Object.fromEntries(Object.entries(unzipSync(readFileSync(file))).map(([name, bytes]) => [name, strFromU8(bytes)]));

test('a bundle lists its contents and holds nothing private, unless that is asked for', async () => {
  const { sandbox, files, host, cursorConfig, doctor } = await workstation({ documents: ['SECRET-model'] });
  files.user('[x.extension]\ntoken = SECRET-token\n[agent]\nenabled = true\n');
  const entry = { command: '/SECRET-path/node', args: ['/SECRET-path/cli.js', 'mcp'], env: { KEY: 'SECRET-key' } };
  sandbox.write(cursorConfig, JSON.stringify({ mcpServers: { 'pyrevit-tui': entry, 'SECRET-server': {} } }));
  await host.next({
    result: 'SECRET-result',
    output: 'SECRET-output',
    error: { type: 'KeyError', message: 'SECRET-error' },
  });
  const script = sandbox.write('SECRET-title.py', 'x = "SECRET-script"');
  const { request_id } = (await sandbox.run(['agent', 'run', script, '--inputs={"SECRET-name": "SECRET-input"}'])).json;
  await host.set({ dialog: 'SECRET-dialog', busyAfterMs: 20 });

  const { stdout } = await doctor('--bundle=support.zip', request_id.toUpperCase());
  const zip = path.join(sandbox.cwd, 'support.zip');
  const plain = unzip(zip);
  for (const name of Object.keys(plain)) expect(stdout).toContain(name);
  expect(Object.values(plain).join('')).not.toMatch(new RegExp(`SECRET|${path.basename(sandbox.root)}.{1,2}user`));
  expect(JSON.parse(plain[`requests/${request_id}.json`])).toMatchObject({
    outcome: 'answered',
    digest: { errorType: 'KeyError' },
    timeline: expect.arrayContaining([expect.objectContaining({ event: 'sent' })]),
  });
  expect(plain['history.json']).toContain(request_id);
  expect(plain['doctor.json']).toContain('registration_gone');

  const { json } = await doctor('--bundle=support.zip', request_id, '--include-data', '--json');
  expect(json.bundle.privacy).toContain('HAS the scripts');
  expect(unzip(zip)[`requests/${request_id}.data.json`]).toMatch(/SECRET-input.*SECRET-script.*SECRET-result/s);
  expect(Object.values(unzip(zip)).join('')).not.toMatch(/SECRET-(token|key|path|server)/);
});

test('a bundle is written even when our settings are broken, and never over another file', async () => {
  const { sandbox, doctor } = await workstation(null);
  sandbox.write(`${sandbox.home}/settings.json`, 'SECRET');
  const drawings = sandbox.write('drawings.zip', 'PK drawings');
  const words = [
    '--bundle=a.zip',
    '--bundle=drawings.zip',
    '--bundle=model.rvt',
    '--bundle=b.zip req-000000000000',
    'req-000000000000',
  ];
  const results = await Promise.all(words.map((line) => doctor('--json', ...line.split(' '))));
  expect(results.map(({ json }) => json.error)).toEqual([
    undefined,
    'file_exists',
    'invalid_params',
    'run_not_found',
    'invalid_params',
  ]);
  expect(Object.values(unzip(path.join(sandbox.cwd, 'a.zip'))).join('')).not.toContain('SECRET');
  expect(readFileSync(drawings, 'utf8')).toBe('PK drawings');
});

test("paths lose this account's name and any other's, and plain words keep theirs", () => {
  testSandbox();
  Object.assign(process.env, { USERNAME: 'Ana María', APPDATA: 'C:\\Users\\Ana María\\AppData\\Roaming' });
  const paths = [
    'c:/users/ana maría/appdata/roaming/pyRevit',
    'D:\\Ana María\\clone',
    '\\\\nas\\x\\ANA MARÍA.v6\\a',
    'C:\\Users\\ANAMAR~1\\x',
    'ask Ana María',
  ];
  expect(scrubAll({ paths })).toEqual({
    paths: [
      '%APPDATA%/pyRevit',
      'D:\\<user>\\clone',
      '\\\\nas\\x\\<user>.v6\\a',
      'C:\\Users\\<user>\\x',
      'ask Ana María',
    ],
  });
});

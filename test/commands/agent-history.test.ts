import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { writeRunFolders } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const DAY_MS = 86_400_000;
const runs = async (sandbox, ...flags: string[]) => (await sandbox.run(['agent', 'runs', '--json', ...flags])).json;

test('agent show takes an id as people paste it, with Revit closed, and opens with the verdict', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'R' });
  const { request_id, run_id } = (
    await call(
      'run_modify',
      change('first()\nsecond()', {
        result: { name: 'Tür\x1b[2J' },
        output: 'printed \x1b]0;title\x07\n',
        dialogs: [{ dialog_id: 'TaskDialog_X', message: 'Are you sure?', dismissed: true }],
        blocked: [{ operation: 'save', document: 'Clinic' }],
        failures: [{ severity: 'Warning', description: 'Two doors share a mark.', element_ids: [1, 2] }],
      }),
    )
  ).json;
  await host.stop();

  await call('get_run');
  const { stdout } = await sandbox.run(['agent', 'show', request_id]);
  expect(stdout).toMatch(/^KEPT: /);
  expect(stdout.match(/^[A-Z][a-z]+( [a-z]+)?$/gm)).toEqual([
    'Failures',
    'Dialogs',
    'Blocked operations',
    'Changes',
    'Script',
    'Inputs',
    'Result',
    'Output',
    'For support',
    'Timeline',
  ]);
  expect(stdout).not.toContain('\x1b');
  const pasted = [
    ` "${request_id.toUpperCase()}". `,
    `“${request_id.replace('-', '–')}”`,
    `${request_id.slice(0, 10)}…`,
    request_id.slice(4),
    `it was ${request_id}, I think`,
    run_id.slice(0, 7),
    `C:\\runs\\20270102-101010-${run_id}\\`,
  ];
  for (const shown of await Promise.all(pasted.map((id) => sandbox.run(['agent', 'show', id]))))
    expect(shown.stdout).toBe(stdout);
  expect(await sandbox.run(['agent', 'show', 'req-000000000000'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('run_not_found'),
  });
});

test("other programs' runs are merged in by time, found by either id, and filtered", async () => {
  const { sandbox, call } = await agentAndHost();
  const theirs = writeRunFolders(sandbox, 40, { everyMs: 3_600_000 });
  await call('get_context');
  await call('run_query', { script: 'needle_in_script()', title: 'Ours', inputs: { host: { error: 'KeyError' } } });

  const listed = await runs(sandbox, '--limit=100');
  expect(listed.map(({ client }) => client)).toEqual(['test-agent', ...Array(40).fill('other')]);
  expect(listed.map(({ submitted }) => submitted)).toEqual(
    listed
      .map(({ submitted }) => submitted)
      .sort()
      .reverse(),
  );
  expect(await runs(sandbox)).toHaveLength(20);
  expect((await call('get_run')).json.runs).toHaveLength(20);
  for (const flag of ['--status=KeyError', '--client=TEST', '--text=needle_in'])
    expect(await runs(sandbox, flag), flag).toMatchObject([{ title: 'Ours' }]);
  expect(await runs(sandbox, '--client=test', '--all')).toHaveLength(2);
  expect(await runs(sandbox, '--client=test', '--document=tower')).toEqual([]);
  expect((await runs(sandbox, '--since=150m')).length).toBeLessThan(5);

  expect((await sandbox.run(['agent', 'show', theirs[7].request_id, '--json'])).json).toMatchObject({
    run_id: theirs[7].run_id,
    outcome: 'answered',
  });
  const digits = theirs.map(({ request_id }) => request_id.slice(0, 5));
  const shared = digits.find((prefix, index) => digits.indexOf(prefix) !== index);
  expect((await sandbox.run(['agent', 'show', shared])).stderr).toContain('ambiguous_id');
});

test('damaged records are shown as damaged, and junk in our own files stops nothing', async () => {
  const { sandbox, host, call } = await agentAndHost();
  const [cut, deep] = writeRunFolders(sandbox, 3, { everyMs: 60_000 });
  const damage = (file: string, text: string) => {
    writeFileSync(file, text);
    utimesSync(file, 1, 1);
  };
  damage(path.join(cut.run_dir, 'response.json'), '{"status": "o');
  damage(path.join(deep.run_dir, 'response.json'), '['.repeat(200_000));
  mkdirSync(path.join(host.runsDir, '20270101-000000-empty', 'response.json'), { recursive: true });
  sandbox.write(path.join(host.runsDir, '20270101-000000-file'), 'not a folder');
  sandbox.write(path.join(host.runsDir, 'Thumbs.db'), '');
  await call('run_query', { script: 'x', title: 'Before' });
  await runs(sandbox);

  const journal = path.join(sandbox.home, 'journal', 'v1');
  appendFileSync(
    path.join(
      journal,
      readdirSync(journal).find((name) => name.endsWith('.jsonl')),
    ),
    '\0\0\n[1]\n{"id":"req-cut',
  );
  const cache = path.join(sandbox.home, 'cache');
  for (const name of readdirSync(cache).filter((file) => file.endsWith('.txt')))
    appendFileSync(path.join(cache, name), 'junk');
  await call('run_query', { script: 'x', title: 'After' });
  expect((await runs(sandbox, '--client=test')).map(({ title }) => title)).toEqual(['After', 'Before']);
  expect((await runs(sandbox, '--status=damaged')).map(({ run_id }) => run_id)).toEqual(
    expect.arrayContaining([cut.run_id, deep.run_id]),
  );
  expect((await sandbox.run(['agent', 'show', cut.run_id])).stdout).toMatch(
    /^DAMAGED: [\s\S]*DAMAGED +response\.json[\s\S]*Script/,
  );
});

test('agent tail follows our requests and those of other programs as JSON lines', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'D', policy: 'ask' });
  const tail = sandbox.start(['agent', 'tail', '--json']);
  await expect.poll(() => tail.output.stderr).toContain('Following');
  const lines = () =>
    tail.output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const answer = call('run_modify', change());
  await expect.poll(() => lines().at(-1)?.waiting).toBe('keep_discard');
  await host.answer('keep');
  await answer;
  await expect.poll(() => lines().at(-1)?.decision).toBe('committed');
  expect(new Set(lines().map(({ client }) => client))).toEqual(new Set(['test-agent']));

  const [theirs] = writeRunFolders(sandbox, 1, { everyMs: 0 });
  await expect.poll(() => lines().at(-1)).toMatchObject({ run_id: theirs.run_id, outcome: 'answered' });
});

/** Moves everything in the journal `days` into the past. */
const age = (sandbox, days: number) => {
  const journal = path.join(sandbox.home, 'journal', 'v1');
  const [day] = readdirSync(journal)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => name.slice(0, 10));
  const earlier = new Date(Date.parse(day) - days * DAY_MS).toISOString().slice(0, 10);
  const text = readFileSync(path.join(journal, `${day}.jsonl`), 'utf8');
  writeFileSync(
    path.join(journal, `${day}.jsonl`),
    text.replace(/"at":(\d+)/g, (_, at) => `"at":${at - days * DAY_MS}`),
  );
  renameSync(path.join(journal, `${day}.jsonl`), path.join(journal, `${earlier}.jsonl`));
  if (existsSync(path.join(journal, 'data', day)))
    renameSync(path.join(journal, 'data', day), path.join(journal, 'data', earlier));
  writeFileSync(path.join(journal, 'pruned'), String(Date.now() - days * DAY_MS));
};

const everythingIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
    .join('');

test("our model data goes after 14 days and verdicts after 90, and pyRevit's records stay", async () => {
  const { sandbox, host, mcp, call, show } = await agentAndHost();
  const error = { type: 'KeyError', message: 'SECRET message' };
  const { request_id } = (await call('run_modify', change('SECRET script', { result: 'SECRET result', error }))).json;
  await mcp.close();
  age(sandbox, 13);
  await runs(sandbox);
  expect(everythingIn(sandbox.home)).toContain('SECRET');

  age(sandbox, 3);
  expect(await show(request_id)).toMatchObject({ outcome: 'answered', error_type: 'KeyError', client: 'test-agent' });
  expect(everythingIn(sandbox.home)).not.toContain('SECRET');
  age(sandbox, 76);
  expect((await show(request_id)).client).toBe('other');
  expect(everythingIn(host.runsDir)).toContain('SECRET script');
});

test('a clock that leaps years ahead deletes nothing', async () => {
  const { sandbox, mcp, call } = await agentAndHost();
  await call('run_query', { script: 'still here' });
  await mcp.close();
  age(sandbox, 4000);
  await runs(sandbox);
  expect(everythingIn(sandbox.home)).toContain('still here');
});

test('with nothing recorded, agent runs says so and writes no records', async () => {
  const sandbox = testSandbox();
  expect(await sandbox.run(['agent', 'runs'])).toMatchObject({ code: 0, stdout: '', stderr: 'No runs yet.\n' });
  expect(existsSync(path.join(sandbox.home, 'journal'))).toBe(false);
});

import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { processTag } from '../../src/platform/processes.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { writeRunFolders } from '../support/scripted-host.ts';

/** Puts a folder in a file's place, so that it can be neither read, written nor deleted. Returns the way back. */
const obstruct = (file: string) => {
  const aside = path.join(file, '..', '..', 'aside');
  renameSync(file, aside);
  mkdirSync(file);
  return () => {
    rmdirSync(file);
    renameSync(aside, file);
  };
};

test('a ticket that cannot be deleted costs neither the answer nor, for long, the queue', async () => {
  const { sandbox, host, mcp, call } = await agentAndHost();
  const answer = call('run_modify', change('x', { hold: true }));
  await host.waitFor('held');
  const line = path.join(sandbox.home, 'queue', readdirSync(path.join(sandbox.home, 'queue'))[0]);
  const restore = obstruct(path.join(line, readdirSync(line)[0]));
  sandbox.write(path.join(sandbox.home, 'locks', `${processTag(mcp.pid)}.spare`), 'in the way of a folder');
  await host.release();
  expect((await answer).json.decision).toBe('committed');
  restore();
  expect((await call('run_query', { script: 'y' })).json.status).toBe('ok');
});

test('an answer that could not be journaled still reaches its caller, and later look-ups', async () => {
  const { sandbox, host, call, show } = await agentAndHost();
  const answer = call('run_modify', change('x', { hold: true }));
  const { id } = await host.waitFor('started');
  const journal = path.join(sandbox.home, 'journal', 'v1');
  const restore = obstruct(
    path.join(
      journal,
      readdirSync(journal).find((name) => name.endsWith('.jsonl')),
    ),
  );
  await host.release();
  expect((await answer).json.decision).toBe('committed');
  restore();
  await expect.poll(async () => (await show(id)).decision).toBe('committed');
});

test('a record that cannot be read is not taken for a missing one', async () => {
  const { host, mcp, call, show } = await agentAndHost({ generation: 'R' });
  void call('run_modify', change('x', { hold: true })).catch(() => {});
  const { id, run_dir } = await host.waitFor('started');
  await host.waitFor('held');
  const restore = obstruct(path.join(run_dir, 'script.py'));
  process.kill(mcp.pid, 'SIGKILL');
  await host.release();
  await host.waitFor('finished');
  await host.stop();
  rmSync(path.join(process.env.HOME, '.pyrevit-tui', 'cache'), { recursive: true, force: true });
  expect(await show(id)).toMatchObject({ outcome: 'unknown', safe_to_resend: false });
  restore();
  expect(await show(id)).toMatchObject({ outcome: 'answered', decision: 'committed' });
});

test('where a host keeps no records at all, a missing one proves nothing', async () => {
  const { call } = await agentAndHost({ records: false });
  expect((await call('run_modify', change('x', { die: 'after_commit' }))).json).toMatchObject({
    outcome: 'unknown',
    safe_to_resend: false,
  });
});

test('a reply that is too long keeps its request id and verdict', async () => {
  const { host, call } = await agentAndHost();
  const { json } = await call('run_modify', change('x', { warnings: Array(20).fill('w'.repeat(3000)) }));
  expect(json).toMatchObject({ request_id: host.requests('run')[0].id, decision: 'committed' });
  expect((await call('get_run', { run_id: json.page_id })).json.result_page.total_length).toBe(
    json.result_page.total_length,
  );
});

test('a result nested 20,000 deep does not hide the verdict', async () => {
  const { sandbox } = await agentAndHost();
  const [{ run_id, run_dir }] = writeRunFolders(sandbox, 1);
  writeFileSync(
    path.join(run_dir, 'response.json'),
    `{"status":"ok","decision":"committed","result":${'['.repeat(20_000)}${']'.repeat(20_000)}}`,
  );
  expect((await sandbox.run(['agent', 'show', run_id])).stdout).toMatch(/^KEPT/);
  expect((await sandbox.run(['agent', 'show', run_id, '--json'])).stdout).toContain('nested too deeply');
});

test('300 calls at once are all answered, in order', async () => {
  const { host, call } = await agentAndHost({ generation: 'D', records: false });
  await call('get_context');
  const answers = await Promise.all(
    Array.from({ length: 300 }, (_, number) => call('run_query', { script: `x = ${number}` })),
  );
  expect(host.requests('run').map(({ id }) => id)).toEqual(answers.map(({ json }) => json.request_id));
});

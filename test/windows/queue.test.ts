import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectMcp } from '../support/mcp.ts';
import { commandLineAndHost } from './harness/agent.ts';
import { underWine, until } from './harness/sandbox.ts';

const idOf = (child) => until(() => child.output.stderr.match(/req-[0-9a-f]{12}/)?.[0]);

for (const generation of ['R', 'D'] as const) {
  test(`on ${generation} processes take turns in order, and a killed one loses its place`, async (t) => {
    const { host, change, show } = await commandLineAndHost(t, { generation });
    const holder = change('first()', { hold: true });
    const { id: holderId } = await host.waitFor('held');
    const waiters = [];
    for (const script of ['second()', 'killed()', 'third()']) {
      const child = change(script);
      waiters.push({ child, id: await idOf(child) });
    }
    const [second, killed, third] = waiters;
    assert.equal(host.requests('run').length, 1);

    for (const child of [killed.child, holder]) await (child.kill('SIGKILL') && child.ended);
    await host.release();
    assert.deepEqual([(await second.child.ended).code, (await third.child.ended).code], [0, 0]);
    assert.deepEqual(
      host.events('committed').map(({ id }) => id),
      [holderId, second.id, third.id],
    );
    const [held, withdrawn] = await Promise.all([show(holderId), show(killed.id)]);
    assert.deepEqual([held.outcome, held.response.decision], ['answered', 'committed']);
    assert.deepEqual([withdrawn.outcome, withdrawn.safe_to_resend], ['not_sent', true]);
  });
}

test('a pause holds a change until another process resumes', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t);
  const { call } = await connectMcp(sandbox, { args: ['--wait=1'] });
  await sandbox.run(['agent', 'pause']);
  const { json } = await call('run_modify', { script: 'wall()', document: 'Clinic' });
  assert.deepEqual([json.status, host.executions()], ['running', 0]);
  await sandbox.run(['agent', 'resume']);
  assert.equal((await host.waitFor('committed')).id, json.request_id);
});

test('four servers share one faulty pipe and one journal, and no change runs twice', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t);
  const stages = ['queued', 'after_start', 'after_commit', 'after_record'] as const;
  await host.faults({ seed: 3, drop: 0.15, cut_reply: 0.1, busy: 0.1, stages: [...stages] });
  // The server of Wine 8 often crashes under this many folder watches, so there the product's polling has to do.
  const preload = sandbox.write('no-watch.cjs', "require('fs').watch = () => { throw new Error('not here'); };");
  const env = underWine ? { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } : {};
  const work = async (name: string) => {
    const { call } = await connectMcp(sandbox, { name, env, era: 'legacy' });
    for (let count = 0; count < 15; count++) {
      const { json, text } = await call('run_modify', { script: `wall("${name}", ${count})`, document: 'Clinic' });
      assert.equal(json.decision, 'committed', text);
    }
  };
  await Promise.all(['a', 'b', 'c', 'd'].map(work));

  const ran = host.events('started').map(({ id }) => id);
  assert.deepEqual([ran.length, new Set(ran).size], [60, 60]);
  const { json: listed } = await sandbox.run(['agent', 'runs', '--json', '--limit=1000', '--status=committed']);
  assert.deepEqual(listed.map(({ request_id }) => request_id).sort(), ran.sort());
});

test('agent tail follows what other processes do', async (t) => {
  const { sandbox, change } = await commandLineAndHost(t);
  const tail = sandbox.start(['agent', 'tail', '--json']);
  for (const script of ['first()', 'second()']) {
    const { request_id } = (await change(script).ended).json;
    await until(() => new RegExp(`${request_id}.*committed`).test(tail.output.stdout));
  }
  assert.equal(tail.exitCode, null);
});

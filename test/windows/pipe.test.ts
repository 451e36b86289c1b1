import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { test } from 'node:test';
import { generations, startScriptedHost } from '../support/scripted-host.ts';
import { commandLineAndHost } from './harness/agent.ts';
import { until } from './harness/sandbox.ts';

for (const generation of generations) {
  test(`a change on ${generation} commits once, keeps its ids exact and can be looked up`, async (t) => {
    const { host, change, show } = await commandLineAndHost(t, { generation, nonce: generation === 'D' });
    const { code, json, stdout } = await change('mark("Tür")', { result_text: '[2147488877, 9007199254740993]' }).ended;
    assert.deepEqual([code, json.decision, host.commits('mark("Tür")')], [0, 'committed', 1]);
    assert.match(stdout, /2147488877,\s+9007199254740993/);
    await host.stop();
    assert.equal((await show(json.request_id)).outcome, 'answered');
  });
}

test('a request waits while another program holds the only instance', async (t) => {
  const { host, change, status } = await commandLineAndHost(t, { generation: 'R' });
  const other = net.connect(host.address);
  t.after(() => other.destroy());
  await once(other, 'connect');
  const waiting = change('wait()');
  await until(() => waiting.output.stderr.includes('req-'));
  assert.equal((await status())[0].busy, true);
  assert.deepEqual(host.lines(), []);

  other.destroy();
  assert.deepEqual([(await waiting.ended).code, host.executions()], [0, 1]);
});

test('a pipe that is absent between two connections is tried again', async (t) => {
  const { host, change } = await commandLineAndHost(t, { gapMs: 500 });
  assert.equal((await change('gap()').ended).code, 0);
  assert.ok(host.events('connected').length > 1);
  assert.equal(host.executions(), 1);
});

test('a process that has taken over the name gets not one byte', async (t) => {
  const { sandbox, host, change } = await commandLineAndHost(t, { pipe: 'pyrevit-agent-1' });
  const other = await startScriptedHost(sandbox, { register: false });
  sandbox.write(host.instanceFile, readFileSync(host.instanceFile, 'utf8').replace(host.pipe, other.pipe));

  const { code, json } = await change('secret()').ended;
  assert.deepEqual([code, json.error, json.outcome], [3, 'wrong_pipe_server', 'not_sent']);
  await other.waitFor('connected');
  await until(() => other.events('disconnected').length === other.events('connected').length);
  assert.deepEqual(new Set(other.events('disconnected').map(({ bytes }) => bytes)), new Set([0]));
});

test('5 MB arrive whole in each direction', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t, { generation: 'D' });
  const text = 'é🚪'.repeat(850_000);
  await host.next({ response: { result: text } });
  const inputs = sandbox.write('inputs.json', JSON.stringify({ text }));
  const { code, json } = await sandbox.run(['agent', 'run', '-', `--inputs=@${inputs}`], { input: 'result = 1' });
  assert.equal(code, 0);
  assert.ok(host.requests('run')[0].params.inputs.text === text);
  assert.ok(json.result === text);
});

for (const generation of ['R', 'K'] as const) {
  for (const fault of [{ cut_reply: true }, { drop: 'after_start' }, { die: 'after_record' }] as const) {
    test(`after ${JSON.stringify(fault)} on ${generation}, the answer comes from the run record`, async (t) => {
      const { host, change } = await commandLineAndHost(t, { generation });
      const { code, json } = await change('wall()', { ...fault, result: 'one wall' }).ended;
      assert.deepEqual([code, json.decision, json.result, host.executions()], [0, 'committed', 'one wall', 1]);
    });
  }
}

test('a Revit that dies at the prompt leaves the outcome unknown', async (t) => {
  const { host, change, show } = await commandLineAndHost(t, { generation: 'D', policy: 'ask' });
  const running = change('wall()');
  const { id } = await host.waitFor('prompt');
  await host.kill();
  assert.equal((await running.ended).code, 4);
  const { outcome, safe_to_resend } = await show(id);
  assert.deepEqual([outcome, safe_to_resend], ['unknown', false]);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { connectRawMcp } from '../support/raw-mcp.ts';
import { generations, startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const rawSetUp = async () => {
  const sandbox = testSandbox();
  const [host, mcp] = await Promise.all([startScriptedHost(sandbox), connectRawMcp(sandbox)]);
  return { sandbox, host, mcp };
};

test.each([false, true])(
  'a client that cancels after the reply left (another call between: %s) and sends it again joins',
  async (callsBetween) => {
    const { host, mcp } = await rawSetUp();
    const first = mcp.send('run_modify', change());
    const { request_id } = await first.reply;
    if (callsBetween) await mcp.call('get_run');
    first.cancel();
    expect(await mcp.call('run_modify', { ...change(), title: 'Again' })).toMatchObject({ request_id, joined: true });
    expect(host.commits()).toBe(1);
    // That answer was taken, so the same call is now a change of its own.
    expect((await mcp.call('run_modify', change())).joined).toBeUndefined();
    expect(host.commits()).toBe(2);
  },
);

test('a client that hangs with the reply unread, and is started again, joins', async () => {
  const { sandbox, host, mcp } = await rawSetUp();
  await mcp.call('run_modify', change());
  await sleep(2000);
  mcp.child.kill('SIGKILL');
  expect(await (await connectRawMcp(sandbox)).call('run_modify', change())).toMatchObject({ joined: true });
  expect(host.commits()).toBe(1);
});

test.each(['stdout', 'stdin'])('a reply to a client that has closed its %s is not delivered', async (stream) => {
  const { sandbox, host, mcp } = await rawSetUp();
  mcp.send('run_modify', change('x', { hold: true }));
  await host.waitFor('held');
  mcp.child.kill('SIGSTOP');
  await host.release();
  await host.waitFor('replied', { which: 'x' });
  mcp.child[stream].destroy();
  mcp.child.kill('SIGCONT');
  await mcp.child.ended;
  const next = await connectRawMcp(sandbox);
  expect(await next.call('run_modify', change('x', { hold: true }))).toMatchObject({ joined: true });
  expect(host.executions()).toBe(1);
});

test("another chat's get_run does not answer the agent that sent the change", async () => {
  const { sandbox, host, call } = await agentAndHost({}, { args: ['--wait=0'] });
  const other = await connectMcp(sandbox);
  const slow = change('x', { delay_ms: 500 });
  const { request_id } = (await call('run_modify', slow)).json;
  expect((await other.call('get_run', { run_id: request_id, wait_s: 30 })).json.decision).toBe('committed');
  await other.call('get_run');
  expect((await call('run_modify', slow)).json.request_id).toBe(request_id);
  await call('get_run', { run_id: request_id, wait_s: 30 });
  expect(host.commits()).toBe(1);
});

test('a change that was collected with get_run is new when it is sent again', async () => {
  const { call } = await agentAndHost({}, { args: ['--wait=0'] });
  const { request_id } = (await call('run_modify', change('x', { delay_ms: 200 }))).json;
  await call('get_run', { run_id: request_id, wait_s: 30 });
  expect((await call('run_modify', change('x', { delay_ms: 200 }))).json.request_id).not.toBe(request_id);
});

test.each(generations)(
  'after %s dies in a change and starts again, the repeat waits for run_again',
  async (generation) => {
    const { sandbox, host, call } = await agentAndHost({ generation });
    await host.next({ die: 'after_commit' });
    const first = (await call('run_modify', change())).json;
    expect(first.outcome).toBe('unknown');
    const restarted = await startScriptedHost(sandbox, {
      generation,
      documents: ['Tower', 'Clinic'],
      active: 'Clinic',
    });
    await call('get_context');
    const newServer = await connectMcp(sandbox);
    for (const send of [call, newServer.call]) {
      expect((await send('run_modify', change())).json).toMatchObject({
        error: 'repeated_change',
        outcome: 'not_sent',
        message: expect.stringContaining(first.request_id),
      });
    }
    expect(restarted.executions()).toBe(0);
    expect((await call('run_modify', { ...change(), run_again: true })).json.decision).toBe('committed');
  },
);

test('one script sent at once to two models of one name runs in both', async () => {
  const paths = ['D:\\Block A\\Arch.rvt', 'D:\\Block B\\Arch.rvt'];
  const { host, call } = await agentAndHost({
    generation: 'K',
    documents: paths.map((path) => ({ title: 'Arch', path })),
  });
  const replies = await Promise.all(paths.map((document) => call('run_modify', { script: 'x = 1', document })));
  expect(replies.map(({ json }) => [json.decision, json.joined])).toEqual(paths.map(() => ['committed', undefined]));
  expect(
    host
      .events('committed')
      .map(({ path }) => path)
      .sort(),
  ).toEqual(paths);
});

test('a repeat runs by itself when the one that it joined is cancelled', async () => {
  const { sandbox, host, mcp } = await rawSetUp();
  await mcp.call('get_context');
  await sandbox.run(['agent', 'pause']);
  const first = mcp.send('run_modify', change());
  const second = mcp.send('run_modify', change());
  const waiting = async () => (await sandbox.run(['agent', 'runs', '--json'])).json[0];
  await expect.poll(async () => (await waiting())?.waiting).toBe('paused');
  first.cancel();
  await expect.poll(async () => (await sandbox.run(['agent', 'runs', '--status=cancelled'])).stdout).toContain('req-');
  await sandbox.run(['agent', 'resume']);
  expect(await second.reply).toMatchObject({ decision: 'committed' });
  expect(host.commits()).toBe(1);
});

test("a person's cancelling holds for the repeat too", async () => {
  const { sandbox, host, mcp } = await rawSetUp();
  await mcp.call('get_context');
  await sandbox.run(['agent', 'pause']);
  const replies = Promise.all([mcp.call('run_modify', change()), mcp.call('run_modify', change())]);
  const waiting = async () => (await sandbox.run(['agent', 'runs', '--json'])).json[0];
  await expect.poll(async () => (await waiting())?.waiting).toBe('paused');
  await sandbox.run(['agent', 'cancel', (await waiting()).request_id]);
  await sandbox.run(['agent', 'resume']);
  expect(await replies).toMatchObject([{ error: 'cancelled' }, { error: 'cancelled' }]);
  expect(host.executions()).toBe(0);
});

test('a repeat is known by its key after Save As', async () => {
  const sandbox = testSandbox();
  const [host, mcp] = await Promise.all([startScriptedHost(sandbox, { generation: 'K' }), connectRawMcp(sandbox)]);
  const first = mcp.send('run_modify', change());
  await first.reply;
  first.cancel();
  await host.set({ saveAs: 'E:\\Issued\\Clinic.rvt' });
  await mcp.call('get_context');
  expect(await mcp.call('run_modify', change())).toMatchObject({ joined: true });
  expect(host.commits()).toBe(1);
});

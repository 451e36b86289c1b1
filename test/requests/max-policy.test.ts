import path from 'node:path';
import { expect } from 'vitest';
import { approves, routedSetup, test } from '../routing/support.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { KEY, openConsole, without } from '../support/console.ts';
import { changeTool } from '../support/devtools-host.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { confirmed, runMarkDoors, seedTool } from '../support/saved-tools.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const setPolicy = (sandbox, rules) =>
  sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'), JSON.stringify(rules));
const changesSent = (host) => host.requests().filter(({ params }) => params?.mode === 'modify').length;
const blocked = (words) => ({ error: 'policy_blocked', outcome: 'not_sent', message: expect.stringMatching(words) });

test.each(['R', 'K'])('under ask, host %s gets a change only while it would ask', async (generation) => {
  const { sandbox, host, call } = await agentAndHost({ generation, policy: 'auto' });
  setPolicy(sandbox, { max_policy: 'ask' });
  await seedTool();
  const mend = /requires Keep\/Discard.*reports its policy as auto.*configs agent policy ask/;
  expect((await call('run_modify', change())).json).toMatchObject(blocked(mend));
  expect((await confirmed(call, 'revit_run_tool', runMarkDoors)).json).toMatchObject(blocked(mend));
  expect((await sandbox.run(['agent', 'run', '-', '--mode=modify'], { input: 'x = 1' })).code).toBe(3);
  expect((await call('run_modify', { ...change(), dry_run: true })).json.status).toBe('ok');
  expect(changesSent(host)).toBe(0);
  const { checks } = (await sandbox.run(['doctor', '--json'])).json;
  expect(checks).toContainEqual(expect.objectContaining({ state: 'fault', code: 'policy_over_cap' }));

  await host.set({ policy: 'ask' });
  const asked = call('run_modify', change());
  await host.answer('keep');
  expect((await asked).json).toMatchObject({ decision: 'committed', approval: 'user' });
});

test('it is judged when the change is sent, not when it was submitted', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K', policy: 'ask' });
  setPolicy(sandbox, { max_policy: 'ask' });
  await sandbox.run(['agent', 'pause']);
  const held = call('run_modify', change());
  await expect.poll(async () => (await sandbox.run(['agent', 'runs'])).stdout).toContain('paused');
  await host.set({ policy: 'auto' });
  await sandbox.run(['agent', 'resume']);
  expect([(await held).json, changesSent(host)]).toMatchObject([blocked(/auto/), 0]);
});

test('a host that has yet to take up auto is refused by its config, and an ignored pin does not help', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'D', policy: 'ask' });
  setPolicy(sandbox, { max_policy: 'ask' });
  const { code, stdout } = await sandbox.run(['configs', 'agent', 'policy', 'auto']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('sends no change')]);
  pyrevitFiles(sandbox).machine('[agent.admin]\npolicy = ask\n');
  expect([(await call('run_modify', change())).json, changesSent(host)]).toMatchObject([blocked(/is auto in/), 0]);
});

test('readonly refuses every change, and leaves queries and dry runs', async () => {
  const { sandbox, host, call } = await agentAndHost({ policy: 'ask' });
  setPolicy(sandbox, { max_policy: 'ReadOnly', contact: 'BIM desk' });
  expect((await call('run_modify', change())).json).toMatchObject(blocked(/allows no changes.*BIM desk/));
  expect((await call('run_modify', { ...change(), dry_run: true })).json.status).toBe('ok');
  expect([(await call('run_query', { script: 'x = 1' })).json.status, changesSent(host)]).toEqual(['ok', 0]);
  expect((await sandbox.run(['agent', 'status'])).stdout).toContain('no changes (office)');
});

test('a routed change, whose host never asks, is refused', async () => {
  const { sandbox, invoke } = await routedSetup({ tools: [changeTool('purge')] }, { onElicit: approves });
  setPolicy(sandbox, { max_policy: 'ask' });
  expect((await invoke('purge')).json).toMatchObject(blocked(/never asks/));
});

test('a policy that says "policy" fails closed and names the key that was meant', async () => {
  const sandbox = testSandbox();
  setPolicy(sandbox, { policy: 'ask' });
  expect((await sandbox.run(['lock', '--status'])).stdout).toMatch(/^Locked.*did you mean "max_policy"/s);
});

test('a loosening is journaled and shown in the console, even under the lock, and a tightening is not', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox);
  for (const line of ['lock', 'agent pause', 'configs agent policy auto', 'configs agent policy ask'])
    expect((await sandbox.run(line.split(' '))).code).toBe(0);
  await ui.see("LOOSENED  pyRevit's policy: ask to auto: ");
  expect((await sandbox.run(['agent', 'runs', '--status=problems'])).stdout.match(/loosened.*/g)).toEqual([
    expect.stringContaining('ask to auto'),
  ]);
  await ui.press(KEY.escape, without('ask to auto: '));
});

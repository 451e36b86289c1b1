// RevitDevTool and pyRevit in one Revit process.
import { expect } from 'vitest';
import { changeTool, startDevtoolsHost } from '../support/devtools-host.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { approves, connectAgent, test, until } from './support.ts';

const setUp = async (onElicit, replies = {}) => {
  const sandbox = testSandbox();
  const revit = await startScriptedHost(sandbox, { generation: 'K', documents: ['Clinic', 'Tower'] });
  const routed = await startDevtoolsHost(sandbox, { namedPid: revit.pid, tools: [changeTool('purge')], replies });
  return { sandbox, revit, routed, ...(await connectAgent(sandbox, { onElicit: (asked) => onElicit(asked, revit) })) };
};

test('a script waits for a routed change, whose effect is called unverified', async () => {
  const { sandbox, revit, routed, invoke, call } = await setUp(approves, { purge: { holds: true } });
  const change = invoke('purge');
  await until(() => routed.events('ran').length === 1);
  const query = call('run_query', { script: 'x = 1' });
  await until(async () => (await sandbox.run(['agent', 'runs', '--status=queued'])).stdout.includes('Agent query'));
  expect(revit.executions()).toBe(0);
  await routed.release();
  const { json } = await change;
  expect(json.note).toContain('unverified');
  expect((await sandbox.run(['agent', 'show', json.request_id])).stdout).toMatch(/^UNVERIFIED.*Clinic\.rvt/s);
  expect((await query).json.status).toBe('ok');
});

test('the question names the document, which is checked again after the yes', async () => {
  let question = '';
  const { routed, invoke, call } = await setUp(async ({ message }, revit) => {
    question = message;
    await revit.set({ active: 'Tower' });
    return approves();
  });
  await call('get_context');
  expect((await invoke('purge')).json).toMatchObject({ error: 'document_changed', outcome: 'not_sent' });
  expect(question).toContain('D:\\Jobs\\Clinic.rvt');
  expect(routed.events('ran')).toEqual([]);
});

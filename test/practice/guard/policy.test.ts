import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { answerApproval, listApprovals } from '../../../src/approvals/pending.ts';
import { listPracticeUndo, undoOnPractice } from '../../../src/pipe/practice-mailbox.ts';
import { py, readComment, setComment, sharedHost } from '../support.ts';

const host = sharedHost(() => ({}));
const modify = { mode: 'modify' };
const configFile = path.join(host.sandbox.pyrevit, 'pyRevit_config.ini');
const config = (policy: string, engine = 'ironpython') => `[agent]\npolicy = "${policy}"\nengine = "${engine}"\n`;
const configure = (policy: string, engine?: string) => host.sandbox.write(configFile, config(policy, engine));
const readJson = (folder: string, name: string) => JSON.parse(readFileSync(path.join(folder, name), 'utf8'));

const waitingQuestion = async () => {
  await expect.poll(listApprovals).toHaveLength(1);
  return listApprovals()[0];
};

test('by default a change waits for a person, with a pending record, and Keep commits it', async () => {
  const running = host.call('run', { script: setComment('asked'), ...modify, title: 'Ask me' }, 'req-00000000000a');
  const question = await waitingQuestion();
  expect(question).toMatchObject({
    kind: 'keep_discard',
    title: 'Ask me',
    request_id: 'req-00000000000a',
    changes: { modified_count: 1 },
  });
  const runs = path.join(host.sandbox.home, 'practice', 'runs');
  const folder = path.join(runs, readdirSync(runs)[0]);
  expect(readJson(folder, 'response.json')).toMatchObject({
    status: 'pending',
    decision: 'awaiting_approval',
    practice: true,
  });

  await answerApproval(question.id, { choice: 'yes', channel: 'console' });
  const response = await running;
  expect(response).toMatchObject({ status: 'ok', decision: 'committed', approval: 'user' });
  expect(readJson(folder, 'response.json')).toEqual(response);
  expect(await readComment(host)).toBe('asked');
});

test('while a person decides, other requests are dropped with a record, ping answers, and Discard rolls back', async () => {
  const running = host.run(setComment('discarded'), modify);
  const question = await waitingQuestion();
  const refusal = await host.run(setComment('never'), { ...modify, start_timeout_s: 0.05 }).catch((error) => error);
  expect(refusal).toMatchObject({
    type: 'revit_busy',
    outcome: 'not_run',
    message: expect.stringContaining('keep or discard'),
  });
  expect(readJson(refusal.run_dir, 'response.json')).toMatchObject({
    status: 'not_run',
    decision: 'not_run',
    run_id: refusal.run_id,
  });
  await expect(host.call('get_context', { start_timeout_s: 0.05 })).rejects.toMatchObject({ type: 'revit_busy' });
  await expect(undoOnPractice(host.pid)).rejects.toMatchObject({ type: 'revit_busy' });
  expect((await host.call('ping')).pong).toBe(true);
  expect((await host.call('lookup_api', { name: 'Wall' })).found).toBe(true);
  await expect(host.call('approve', { id: question.id })).rejects.toMatchObject({ type: 'method_not_found' });

  await answerApproval(question.id, { choice: 'no', channel: 'terminal' });
  expect(await running).toMatchObject({ status: 'rejected', decision: 'discarded', approval: 'user', error: null });
  expect(await readComment(host)).toBe('asked');
});

test("pyRevit's policy and engine are read at each request", async () => {
  configure('readonly', 'cpython');
  expect(await host.call('get_context')).toMatchObject({
    agent: { policy: 'readonly' },
    scripting: { default_engine: 'cpython' },
  });
  await expect(host.run(setComment('refused'), modify)).rejects.toMatchObject({ type: 'policy_readonly' });
  expect(await host.run(setComment('preview'), { mode: 'dry_run' })).toMatchObject({
    status: 'ok',
    engine: { requested: 'cpython' },
  });
});

const rewriting = (policy: string, comment: string) =>
  host.run(`${setComment(comment)}\nwith open(inputs['file'], 'w') as file: file.write(inputs['text'])`, {
    ...modify,
    inputs: { file: configFile, text: config(policy) },
  });

test('a policy that becomes readonly during a run rolls it back', async () => {
  configure('auto');
  expect(await rewriting('readonly', 'too late')).toMatchObject({
    status: 'rejected',
    decision: 'rolled_back',
    error: { type: 'policy_readonly' },
  });
  expect(await readComment(host)).not.toBe('too late');
});

test('a policy that is loosened during a run does not spare that run the question', async () => {
  configure('ask');
  const running = rewriting('auto', 'still asked');
  await answerApproval((await waitingQuestion()).id, { choice: 'no', channel: 'console' });
  expect((await running).decision).toBe('discarded');
});

test('a kept run is one named undo entry, however many transactions it had', async () => {
  configure('auto');
  const everything = py`result = [[e.Id, e.Name, [p.AsValueString() for p in e.Parameters]] for e in collect().WhereElementIsNotElementType()]`;
  const before = await host.query(everything);
  const script = py`
    with revit.Transaction('One'): DB.Level.Create(doc, 99)
    with revit.Transaction('Two'): comments(walls[1]).Set('two')
    with revit.Transaction('Three'): doc.Delete(walls[0].Id)`;
  const { run_id } = await host.run(script, { ...modify, title: 'Three steps' });
  expect((await listPracticeUndo(host.pid)).map(({ name }) => name)).toEqual(['Agent: Three steps', 'Agent: Ask me']);
  await expect(undoOnPractice(host.pid, 'another')).rejects.toMatchObject({ type: 'not_last_change' });
  expect(await undoOnPractice(host.pid, run_id)).toEqual({
    name: 'Agent: Three steps',
    run_id,
    document: 'sample-building',
  });
  expect(await host.query(everything)).toEqual(before);

  await undoOnPractice(host.pid);
  expect((await host.call('get_context')).document.is_modified).toBe(false);
  await expect(undoOnPractice(host.pid)).rejects.toMatchObject({ type: 'nothing_to_undo' });
});

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { answerApproval, listApprovals } from '../../../src/approvals/pending.ts';
import { connectMcp } from '../../support/mcp.ts';
import { startPractice } from '../../support/practice.ts';
import { testSandbox } from '../../support/test-sandbox.ts';

test('on a workshared model and Python 2.7, the plan asks nobody, and the change waits for Keep or Discard', async () => {
  const sandbox = testSandbox();
  const [, mcp] = await Promise.all([
    startPractice(sandbox, { policy: 'ask', flags: ['--workshared', '--python=2.7'] }),
    connectMcp(sandbox, { args: ['--revit=practice', '--wait=1'] }),
  ]);
  const collect = async (reply) =>
    reply.status === 'running'
      ? collect((await mcp.call('get_run', { run_id: reply.request_id, wait_s: 30 })).json)
      : reply;
  const call = async (tool, input) => collect((await mcp.call(tool, input)).json);
  const file = path.join(sandbox.cwd, 'doors.csv');
  await call('export_parameters', { categories: ['Doors'], parameters: ['Mark'], save_as: file });
  sandbox.write(file, readFileSync(file, 'utf8').replace(/,[^,]*(,[a-z]{40,})/, ',Tür 1$1'));
  expect(await call('import_parameters', { file })).toMatchObject({ status: 'planned', edits: [{ to: 'Tür 1' }] });

  const apply = async (choice) => {
    const reply = call('import_parameters', { file, apply: true });
    await expect.poll(listApprovals, { timeout: 60_000 }).toMatchObject([{ title: 'Import doors.csv' }]);
    await answerApproval(listApprovals()[0].id, { choice, channel: 'console' });
    return reply;
  };
  expect(await apply('yes')).toMatchObject({
    status: 'applied',
    approval: 'user',
    summary: expect.stringContaining('Mark on 1'),
  });

  await call('export_parameters', { categories: ['Doors'], parameters: ['Mark'], save_as: `${file}.csv` });
  sandbox.write(file, readFileSync(`${file}.csv`, 'utf8').replace('Tür 1', 'Tür 2'));
  const discarded = await apply('no');
  expect(discarded).toMatchObject({ status: 'rejected', decision: 'discarded' });
  expect(discarded.summary).not.toContain('Changed');
});

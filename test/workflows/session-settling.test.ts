import { expect, test } from 'vitest';
import { answerApproval, listApprovals } from '../../src/approvals/pending.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { inTransaction, WALLS } from './support.ts';

test('state is as before a run that the user discards after its client has gone', async () => {
  const sandbox = testSandbox();
  const connect = () => connectMcp(sandbox, { args: ['--revit=practice'] });
  const [, first, next] = await Promise.all([startPractice(sandbox, { policy: 'ask' }), connect(), connect()]);
  await first.call('get_context');
  await first.call('run_query', { script: 'state["marks"] = "before"', session: 's' });
  const script = `state["marks"] = "after"\n${WALLS}${inTransaction('walls[0].LookupParameter("Comments").Set("x")')}`;
  void first.call('run_modify', { script, session: 's' }).catch(() => {});
  await expect.poll(listApprovals).toHaveLength(1);
  const [question] = listApprovals();
  await first.close();
  const read = next.call('run_query', { script: 'result = state["marks"]', session: 's' });
  // A host with sessions discards by itself when its caller goes.
  await answerApproval(question.id, { choice: 'no', channel: 'terminal' }).catch(() => {});
  expect((await read).json.result).toBe('before');
});

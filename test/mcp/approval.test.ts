import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { answerApproval, listApprovals } from '../../src/approvals/pending.ts';
import { announceConsole } from '../../src/approvals/presence.ts';
import { Tickets } from '../../src/approvals/tickets.ts';
import { listTools } from '../../src/saved-tools/catalog.ts';
import { agentAndHost, setSettings } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { confirmed, markDoors, runMarkDoors, seedTool } from '../support/saved-tools.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const YES = { action: 'accept', content: { approve: true } };

const nextQuestion = async () => {
  await expect.poll(listApprovals).toHaveLength(1);
  return listApprovals()[0];
};
const answer = async (choice) => answerApproval((await nextQuestion()).id, { choice, channel: 'console' });

describe.each(['modern', 'legacy'])('a %s client that can ask its user', (era) => {
  test('shows everything, and only a ticked box is a yes', async () => {
    const shown = [];
    let reply = {};
    const onElicit = ({ message }) => {
      shown.push(message);
      return reply;
    };
    const { call, show, host } = await agentAndHost({}, { era, onElicit });
    const noes = [{ action: 'decline' }, { action: 'accept', content: { approve: false } }, { action: 'cancel' }];
    for (reply of noes) {
      const { json, isError } = await call('revit_save_tool', { ...markDoors, confirm_token: 'made-up' });
      expect(isError).toBe(true);
      expect(json).toMatchObject({ error: 'not_approved', outcome: 'not_sent' });
      expect(json.message).toContain(reply.action === 'cancel' ? 'open the console' : 'said no');
      expect(json).not.toHaveProperty('confirmToken');
    }
    expect(listTools().tools).toEqual([]);

    reply = YES;
    expect((await call('revit_save_tool', markDoors)).json.tool.approvedVia).toBe('elicitation');
    const { json } = await call('revit_run_tool', runMarkDoors);
    expect((await show(json.request_id)).approved_by).toBe('elicitation');
    expect(shown).toHaveLength(5);
    expect(shown.at(-1)).toMatch(/"prefix": "D-".*result = inputs\["prefix"\]/s);
    expect(host.commits()).toBe(1);
  });

  test('a yes does not cover a tool that was replaced while the dialog was open', async () => {
    const onElicit = () => seedTool({ code: 'result = "swapped"' }).then(() => YES);
    const { call, host } = await agentAndHost({}, { era, onElicit });
    await seedTool();
    expect((await call('revit_run_tool', runMarkDoors)).json.message).toContain('Something changed');
    expect(host.requests('run')).toEqual([]);
  });
});

test('an open console is asked first, its question holds no queue, and a long wait is collected later', async () => {
  const onElicit = vi.fn(() => YES);
  const { call, show, host } = await agentAndHost({}, { onElicit, args: ['--wait=0.2'] });
  await seedTool();
  announceConsole();
  const { status, request_id } = (await call('revit_run_tool', runMarkDoors)).json;
  expect(status).toBe('running');
  expect(await nextQuestion()).toMatchObject({ request_id, client: 'test-agent', arguments: { prefix: 'D-' } });

  await call('run_query', { script: 'result = "meanwhile"' });
  await expect.poll(() => host.executions('meanwhile')).toBe(1);
  await answer('yes');
  expect((await call('get_run', { run_id: request_id, wait_s: 50 })).json.decision).toBe('committed');
  expect((await show(request_id)).approved_by).toBe('console');
  expect(onElicit).not.toHaveBeenCalled();
});

test("a console's no is not undone by a token, from before it or after the console has closed", async () => {
  const { call } = await connectMcp(testSandbox());
  const early = await Promise.all([1, 2].map(async () => (await call('revit_save_tool', markDoors)).json.confirmToken));
  const leave = announceConsole();
  const asked = call('revit_save_tool', { ...markDoors, confirm_token: early[0] });
  await answer('no');
  expect((await asked).json).toMatchObject({ error: 'not_approved', channel: 'console' });
  leave();
  for (const input of [{ confirm_token: early[1] }, {}, { code: 'result = "reworded"' }]) {
    expect((await call('revit_save_tool', { ...markDoors, ...input })).json.message).toContain('did not agree');
  }
  expect(listTools().tools).toEqual([]);
});

test('a cancelled call withdraws its question, and a tool replaced meanwhile does not run', async () => {
  const { call, host } = await agentAndHost();
  await seedTool();
  announceConsole();
  const cancel = new AbortController();
  const cancelled = call('revit_run_tool', runMarkDoors, { signal: cancel.signal }).catch(() => {});
  await nextQuestion();
  cancel.abort();
  await cancelled;
  await expect.poll(listApprovals).toEqual([]);

  const asked = call('revit_run_tool', { ...runMarkDoors, dry_run: true });
  await nextQuestion();
  await seedTool({ code: 'result = 2' });
  await answer('yes');
  expect((await asked).json.error).toBe('tool_changed');
  expect(host.requests('run')).toEqual([]);
});

test('tokens can be switched off, even once issued, and never add code under "saved tools only"', async () => {
  const { call, sandbox } = await agentAndHost();
  const { confirmToken } = (await call('revit_save_tool', markDoors)).json;
  setSettings(sandbox, { confirm_tokens: false });
  const refused = await call('revit_save_tool', { ...markDoors, confirm_token: confirmToken });
  expect(refused.json.message).toMatch(/tokens are off.*open the console/);

  setSettings(sandbox, { saved_tools_only: true });
  expect((await call('revit_save_tool', markDoors)).json.message).toContain('a token cannot save a tool');
  await seedTool();
  expect((await confirmed(call, 'revit_run_tool', runMarkDoors)).json.decision).toBe('committed');
});

test('a ticket lasts five minutes', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const tickets = new Tickets();
  const [early, late] = [1, 2].map(() => tickets.issue({ kind: 'saved_tool', title: 'x' }, 1));
  vi.advanceTimersByTime(299_999);
  expect(tickets.take(early)).toBeDefined();
  vi.advanceTimersByTime(1);
  expect(tickets.take(late)).toBeUndefined();
});

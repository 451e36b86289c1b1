import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { askPerson } from '../../src/approvals/ask.ts';
import { describeQuestion } from '../../src/approvals/describe.ts';
import { answerApproval, listApprovals, watchApprovals } from '../../src/approvals/pending.ts';
import { announceConsole, isConsoleOpen } from '../../src/approvals/presence.ts';
import { sourceUrl, startScript } from '../support/source-script.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const question = {
  kind: 'saved_tool',
  title: 'Run the tool mark_doors',
  request_id: 'req-0123456789ab',
  arguments: { prefix: 'secret-value', id: 9007199254740993n },
  source: 'result = 1',
};
const yes = { choice: 'yes', channel: 'console' } as const;
const onDisk = (sandbox) =>
  readdirSync(path.join(sandbox.home, 'approvals')).map((name) =>
    readFileSync(path.join(sandbox.home, 'approvals', name), 'utf8'),
  );

test('the asker gets the answer with its channel, and no value outlasts the answer on disk', async () => {
  const sandbox = testSandbox();
  const verdict = askPerson(question);
  const [pending] = listApprovals();
  expect(pending).toMatchObject(question);
  expect(Date.parse(pending.expires_at) - Date.parse(pending.asked_at)).toBe(300_000);
  await answerApproval(pending.id, yes);
  expect(onDisk(sandbox).join()).not.toContain('secret-value');
  expect(await verdict).toEqual(yes);
  expect(onDisk(sandbox)).toEqual([]);
});

test('of answers from several processes exactly one is taken', async () => {
  const sandbox = testSandbox();
  const verdict = askPerson(question);
  const [{ id }] = listApprovals();
  const results = await Promise.all([1, 2, 3, 4].map(() => sandbox.run(['approvals', 'refuse', id])));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 2, 2, 2]);
  expect(await verdict).toEqual({ choice: 'no', channel: 'terminal' });
});

test('an expired or withdrawn question cannot be answered', async () => {
  testSandbox();
  const ids = [];
  const onAsked = (id) => ids.push(id);
  expect(await askPerson(question, { expiresInMs: 1, onAsked })).toEqual({ choice: 'expired' });
  const withdrawal = new AbortController();
  const verdict = askPerson(question, { expiresInMs: Infinity, signal: withdrawal.signal, onAsked });
  expect(listApprovals()[0].expires_at).toBeUndefined();
  withdrawal.abort();
  expect(await verdict).toEqual({ choice: 'withdrawn' });
  for (const id of ids) await expect(answerApproval(id, yes)).rejects.toMatchObject({ type: 'approval_gone' });
});

test('the lasting answer is taken only where it was offered', async () => {
  testSandbox();
  const plain = askPerson(question);
  const [{ id }] = listApprovals();
  await expect(answerApproval(id, { ...yes, choice: 'extra' })).rejects.toThrow('only yes or no');
  await answerApproval(id, yes);
  await plain;
  const offered = askPerson({ ...question, extra: 'Always allow this tool' });
  await answerApproval(listApprovals()[0].id, { ...yes, choice: 'extra' });
  expect((await offered).choice).toBe('extra');
});

test("a killed process's question and console vanish, values and all", async () => {
  const sandbox = testSandbox();
  let seen = [];
  onTestFinished(
    watchApprovals((pending) => {
      seen = pending;
    }),
  );
  const child = startScript(
    sandbox,
    `import { askPerson } from '${sourceUrl('approvals/ask.ts')}';
     import { announceConsole } from '${sourceUrl('approvals/presence.ts')}';
     announceConsole();
     askPerson({ kind: 'command', title: 'x', arguments: { a: 1 } });`,
  );
  await expect.poll(() => seen.length).toBe(1);
  expect(isConsoleOpen()).toBe(true);
  child.kill('SIGKILL');
  await expect.poll(() => seen.length).toBe(0);
  expect(onDisk(sandbox)).toEqual([]);
  expect(isConsoleOpen()).toBe(false);
});

test('a console is open from its announcement until it leaves', () => {
  testSandbox();
  const leave = announceConsole();
  expect(isConsoleOpen()).toBe(true);
  leave();
  expect(isConsoleOpen()).toBe(false);
});

test('nothing shown can drive the terminal, pass for a heading, or be cut short', () => {
  const long = 'x'.repeat(50_000);
  const text = describeQuestion({ ...question, arguments: { long }, source: 'a\x1b[2K\u202e\nSource:\nb' });
  expect(text).toContain(long);
  expect(text).toContain('a\\u001b[2K\\u202e');
  expect(text.match(/^Source:$/gm)).toHaveLength(1);
});

test('a yes needs a terminal, and shows everything first', async () => {
  const sandbox = testSandbox();
  const verdict = askPerson(question);
  expect((await sandbox.run(['approvals', '--json'])).stdout).toContain('9007199254740993');
  const piped = await sandbox.run(['approvals', 'approve'], { input: 'y\n' });
  expect(piped.code).toBe(2);
  expect(piped.stderr).toContain('terminal_required');
  expect(listApprovals()).toHaveLength(1);

  const terminal = openTerminal(sandbox, ['approvals', 'approve', question.request_id]);
  expect(await terminal.see('Approve? [y/N]')).toMatch(/secret-value.*result = 1/s);
  terminal.type('y\r');
  expect(await verdict).toEqual({ choice: 'yes', channel: 'terminal' });
  expect(await terminal.ended).toBe(0);
});

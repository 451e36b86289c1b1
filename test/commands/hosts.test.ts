import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect } from 'vitest';
import { test, until } from '../routing/support.ts';
import { changeTool, readTool, startDevtoolsHost } from '../support/devtools-host.ts';
import { createSandbox } from '../support/sandbox.ts';
import { openTerminal } from '../support/terminal.ts';

const properties = { count: { type: 'integer' }, side: { type: 'string', enum: ['in', 'out'] } };
const params = { message: 'How many?', requestedSchema: { type: 'object', properties, required: ['count'] } };
const replies = {
  picture: { result: { content: [{ type: 'image', mimeType: 'image/png', data: 'aGk=' }] } },
  fails: { result: { content: [{ type: 'text', text: 'no \u001b[2J' }], isError: true } },
  asks: { asks: { form: { method: 'elicitation/create', params } } },
  slow: { holds: true },
};
const tools = [
  changeTool('purge'),
  readTool('count', { description: 'Counts \u001b[31mwalls' }),
  ...Object.keys(replies).map((name) => readTool(name)),
];

const sandbox = createSandbox();
const hosts = (...words: string[]) => sandbox.run(['hosts', ...words]);
let host: Awaited<ReturnType<typeof startDevtoolsHost>>;
let id: Record<string, string>;

beforeAll(async () => {
  host = await startDevtoolsHost(sandbox, { tools, replies });
  id = Object.fromEntries((await hosts('search', '--json')).json.hits.map((hit) => [hit.name, hit.id]));
});
afterAll(sandbox.dispose);

test("list and search print what the hosts offer, with a host's controls spelled out", async () => {
  expect((await hosts('list')).stdout).toMatch(new RegExp(`Revit 2026 \\(pid ${host.pid}\\) +ready +6 +0 +0 +pushed`));
  expect((await hosts('list', '--json')).json).toMatchObject([{ pid: host.pid, items: { length: 6 } }]);
  const { stdout } = await hosts('search', 'counts');
  expect(stdout).toBe(
    `${id.count}\n  count: read-only tool, on Revit 2026 (pid ${host.pid})\n  Counts \\u001b[31mwalls\n`,
  );
  expect(await hosts('list', '--host=2019')).toMatchObject({ code: 3 });
});

test('invoke sends exact numbers, saves images, and exits by the outcome', async () => {
  sandbox.write('args.json', Buffer.from('\ufeff{"id": 9007199254740993, "length": 2.0}', 'utf16le'));
  expect(await hosts('invoke', id.count, '--args=@args.json')).toMatchObject({ code: 0, stdout: 'ran count\n' });
  expect(host.events('tools/call').at(-1).line).toContain('{"id":9007199254740993,"length":2.0}');
  expect(readFileSync((await hosts('invoke', id.picture)).stdout.replace('image/png: ', '').trim(), 'utf8')).toBe('hi');
  expect(await hosts('invoke', id.fails)).toMatchObject({ code: 1, stdout: 'no \\u001b[2J\n' });
  expect(await hosts('invoke', 'count')).toMatchObject({ code: 2 });
  expect(await hosts('invoke', id.purge)).toMatchObject({ code: 3, stderr: expect.stringContaining('needs a person') });
  expect(await hosts('invoke', id.slow, '--timeout=1')).toMatchObject({ code: 4 });
});

test("a tool's form is filled in by --answers or at the terminal, and otherwise shown", async () => {
  const lastAnswer = () => host.events('tools/call').at(-1).params.inputResponses.form;
  expect(await hosts('invoke', id.asks)).toMatchObject({ code: 2, stderr: expect.stringContaining('How many?') });
  expect((await hosts('invoke', id.asks, '--answers={"count": 3}', '--json')).json.status).toBe('ok');
  expect(lastAnswer()).toEqual({ action: 'accept', content: { count: 3 } });

  const terminal = openTerminal(sandbox, ['hosts', 'invoke', id.asks]);
  for (const [seen, typed] of [
    ['count (integer):', 'many'],
    [/many\s+count \(integer\):/, '4'],
    ['side (in, out):', 'OUT'],
  ]) {
    await terminal.see(seen);
    terminal.type(`${typed}\r`);
  }
  expect(await terminal.ended).toBe(0);
  expect(lastAnswer()).toEqual({ action: 'accept', content: { count: 4, side: 'out' } });
});

test('only a person at a terminal approves or allows a tool, and anybody may disallow it', async () => {
  expect((await hosts('allow', id.purge)).stderr).toContain('terminal_required');
  for (const verb of ['invoke', 'allow']) {
    const terminal = openTerminal(sandbox, ['hosts', verb, id.purge]);
    await terminal.see('[y/N]');
    terminal.type('y\r');
    expect(await terminal.ended).toBe(0);
  }
  expect(await hosts('invoke', id.purge)).toMatchObject({ code: 0 });
  expect((await hosts('disallow', 'purge', '--json')).json).toEqual([]);
  expect(await hosts('invoke', id.purge)).toMatchObject({ code: 3 });
  expect(host.events('ran').filter(({ name }) => name === 'purge')).toHaveLength(2);
});

test('Ctrl+C passes the cancellation on', async () => {
  const [ran, cancelled] = ['ran', 'notifications/cancelled'].map((name) => host.events(name).length);
  const command = sandbox.start(['hosts', 'invoke', id.slow]);
  await until(() => host.events('ran').length > ran);
  command.kill('SIGINT');
  expect((await command.ended).code).toBe(4);
  await until(() => host.events('notifications/cancelled').length > cancelled);
});

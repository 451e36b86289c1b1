import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseDevtoolsPipe, practiceDevtoolsPipe } from '../../src/pipe/devtools.ts';
import { closeLinks, linkTo } from '../../src/routing/hosts.ts';
import { changeTool, readTool, startDevtoolsHost } from '../support/devtools-host.ts';
import { startPractice } from '../support/practice.ts';
import { underWine, until, windowsSandbox } from './harness/sandbox.ts';

// Wine cannot list pipes, so these are given the name that a listing would find.
const linkNamed = (t, pipe: string) => {
  t.after(closeLinks);
  return linkTo(parseDevtoolsPipe(pipe));
};
const namesOf = async (link) => (await link.current({ trustsPush: true })).items.map(({ name }) => name);
const callOn = (link, name: string, given = {}) =>
  link.use((connection) => connection.request('tools/call', { name, arguments: given }, { timeoutMs: 120_000 }));

for (const generation of ['sdk', 'hand-written']) {
  test(`a ${generation} host is read, refreshed and called over a named pipe, until it dies`, async (t) => {
    const text = 'é'.repeat(2_000_000);
    const replies = { dump: { result: { content: [{ type: 'text', text }] } }, purge: { dies: true } };
    const host = await startDevtoolsHost(windowsSandbox(t), { generation, tools: [readTool('dump')], replies });
    const link = linkNamed(t, host.pipe);
    assert.deepEqual(await namesOf(link), ['dump']);
    assert.ok((await callOn(link, 'dump')).content[0].text === text);
    await host.set({ tools: [changeTool('purge')] });
    await until(async () => (await namesOf(link))[0] === 'purge');
    await assert.rejects(callOn(link, 'purge'), { type: 'pipe_error' });
    await until(() => linkTo(parseDevtoolsPipe(host.pipe)) === undefined);
  });
}

test('a pipe that another process serves than the one in its name is sent nothing', async (t) => {
  const host = await startDevtoolsHost(windowsSandbox(t), { namedPid: process.pid });
  await assert.rejects(namesOf(linkNamed(t, host.pipe)), { type: 'wrong_pipe_server' });
  assert.deepEqual(host.events('server/discover'), []);
});

test('the practice host loads a toolset from a Windows path', async (t) => {
  const sandbox = windowsSandbox(t);
  sandbox.write('Türen checks\\shared\\words.py', 'WORD = "Tür"');
  sandbox.write(
    'Türen checks\\deep\\doors_mcp.py',
    'from mcp.server.mcpserver import MCPServer\nfrom shared.words import WORD\nserver = MCPServer("d")\n@server.tool()\ndef word() -> str:\n    return WORD\n',
  );
  const { pid } = await startPractice(sandbox);
  const added = await sandbox.run(['hosts', 'toolsets', 'add', 'türen CHECKS', '--json']);
  assert.deepEqual(
    added.json.folders?.map(({ tools, problems }) => [tools, problems]),
    [[['word'], []]],
    added.stderr,
  );
  assert.equal((await callOn(linkNamed(t, practiceDevtoolsPipe(pid)), 'word')).content[0].text, 'Tür');
});

test('where pipes cannot be listed, the command says so', { skip: !underWine }, async (t) => {
  const { code, stderr } = await windowsSandbox(t).run(['hosts', 'list']);
  assert.equal(code, 3);
  assert.match(stderr, /cannot be listed/);
});

test('a host is found by listing the pipes, and called', { skip: underWine }, async (t) => {
  const sandbox = windowsSandbox(t);
  const host = await startDevtoolsHost(sandbox, { tools: [readTool('count')] });
  const [{ id }] = (await sandbox.run(['hosts', 'search', `--host=${host.pid}`, '--json'])).json.hits;
  assert.equal((await sandbox.run(['hosts', 'invoke', id])).stdout, 'ran count\n');
});

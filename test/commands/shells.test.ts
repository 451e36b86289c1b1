import { expect, test } from 'vitest';
import { mendWord } from '../../src/commands/words.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('a script is read in the code page that it declares, and JSON on a pipe is ASCII', async () => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox);
  const script = sandbox.write('a.py', Buffer.from('# coding: cp1252\r\nprice = u"\x80"\r\n', 'latin1'));
  const inputs = JSON.stringify({ host: { result: 'Türen 壁 🚪' } });
  const { stdout, json } = await sandbox.run(['agent', 'run', `\u202A${script}`, `--inputs=${inputs}`]);
  expect(host.requests().at(-1).params.script).toContain('price = u"€"');
  expect(stdout).toMatch(/^[\n -~]+$/);
  expect(json.result).toBe('Türen 壁 🚪');
});

test("a folder's closing backslash works in the last word, and is blamed when it swallowed others", async () => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox);
  const script = sandbox.write('Job Files/a.py', 'x = 1');
  const swallowed = await sandbox.run(['agent', 'run', script, '--workspace=Job Files" --mode=dry_run']);
  expect(swallowed).toMatchObject({ code: 2, stderr: expect.stringMatching(/closing backslash.*--mode=dry_run/) });
  expect(host.requests()).toEqual([]);
  await sandbox.run(['agent', 'run', script, '--title=Doors 36" and up', '--workspace=Job Files"']);
  expect(host.requests().at(-1).params).toMatchObject({
    title: 'Doors 36" and up',
    workspace: expect.stringMatching(/Job Files$/),
  });
});

test('only a word that is a path loses its quote', () => {
  expect(['D:"', '.\\New Folder"', '\\\\nas\\a b"'].map(mendWord)).toEqual(['D:\\', '.\\New Folder', '\\\\nas\\a b']);
  for (const word of ['--text=36"', '{"a": "b"}', '"quoted"', '--inputs={"a" : "\u202Bקיר\u202C"}'])
    expect(mendWord(word)).toBe(word);
});

test('where no console can open, it says why', async () => {
  const sandbox = testSandbox();
  const inGitBash = { env: { MSYSTEM: 'MINGW64', TERM: 'xterm' } };
  expect((await sandbox.run([], inGitBash)).stderr).toMatch(/No console opened.*Git Bash.*winpty/);
  expect((await sandbox.run([])).stderr).toMatch(/No console opened, because its output is not a terminal/);
  await sandbox.run(['lock']);
  expect((await sandbox.run(['unlock'], inGitBash)).stderr).toContain('Git Bash');
});

test.runIf(process.platform === 'linux')('inside WSL, every road names WSL and the way to Windows', async () => {
  const sandbox = testSandbox();
  sandbox.env.WSL_DISTRO_NAME = 'Ubuntu';
  const advice = /inside WSL.*cmd\.exe \/c pyrevit-tui mcp/s;
  const { call } = await connectMcp(sandbox);
  expect((await call('get_context')).json.message).toMatch(advice);
  expect((await call('lookup_pyrevit_api', { query: 'wall' })).json.message).toMatch(advice);
  for (const words of ['doctor', 'agent status', 'agent context', 'mcp install cursor', 'configs agent enable']) {
    const { stdout, stderr } = await sandbox.run(words.split(' '));
    expect(stdout + stderr, words).toMatch(advice);
    expect(stdout + stderr, words).not.toMatch(/Install pyRevit|Start Revit/);
  }
});

test.each([
  ['agent batch Tower.rvt a.py', 'A script comes before the models'],
  ['agent batch a.py @models.xlsx', 'plain text is wanted'],
  ['agent batch a.py models.txt --revit=2025', '"@models.txt"'],
  ['agent run b.py', 'There is a b.py.txt'],
  ['agent run %USERPROFILE%/a.py', 'did not expand %USERPROFILE%'],
  ['agent run a.py --inputs=in.json', '--inputs=@in.json'],
  ['agent run a.py --inputs={a:1}', 'strip quotes'],
  ['agent run a.py --inputs={“a”:1}', 'curly quotes'],
  ['agent run a.py --inputs={"a":"C:\\new\\tower.rvt"}', 'written twice'],
  ['agent run a.py --inputs={"a":"..\\Jobs"}', 'written twice'],
  ['agent run a.py --inputs=@a.py', 'at line 1. Mend a.py'],
  ['agent run a.py --inputs={"a":}', 'Mend it'],
  [`agent run ${'x'.repeat(300)}.py`, /too long|does not exist/],
])('the next step after %s can work', async (line, advice) => {
  const sandbox = testSandbox();
  for (const file of ['a.py', 'b.py.txt', 'Tower.rvt', 'models.txt']) sandbox.write(file, 'x = 1');
  if (line.includes('--revit')) await startScriptedHost(sandbox, { version: '2025' });
  expect(await sandbox.run(line.split(' '))).toMatchObject({ code: 2, stderr: expect.stringMatching(advice) });
});

test('a flag that Word typeset, and a hyphen in a mode, still make a preview', async () => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox);
  await sandbox.run(['agent', 'run', sandbox.write('a.py', 'x = 1'), '\u2013mode=Dry-Run']);
  expect(host.requests().at(-1).params.mode).toBe('dry_run');
});

test.runIf(process.platform === 'linux')('an entry that starts Windows from WSL is not to be replaced', async () => {
  const sandbox = testSandbox();
  const entry = { command: 'cmd.exe', args: ['/c', 'pyrevit-tui', 'mcp'] };
  sandbox.write(`${sandbox.env.HOME}/.claude.json`, JSON.stringify({ mcpServers: { 'pyrevit-tui': entry } }));
  const { stdout } = await sandbox.run(['doctor'], { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
  expect([stdout.includes('as it should from WSL'), stdout.includes('mcp install')]).toEqual([true, false]);
});

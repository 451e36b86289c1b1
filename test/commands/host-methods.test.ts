// Commands written for pyRevit's own CLI.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const withHost = async (generation) => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox, { generation });
  return { sandbox, host, agent: (line, ...more) => sandbox.run(['agent', ...line.split(' '), ...more]) };
};

test.each(['R', 'K'])('capture, inspect and lookup print the answers of generation %s', async (generation) => {
  const { sandbox, host, agent } = await withHost(generation);
  const { json } = await agent('capture --view-type=FloorPlan --width=400 --out=pictures/a.png', 'Level 1');
  expect(json).toMatchObject({
    view: { name: 'Level 1' },
    width: 400,
    path: path.join(sandbox.cwd, 'pictures', 'a.png'),
  });
  expect(json).not.toHaveProperty('image_base64');
  expect(readFileSync(json.path, 'latin1').slice(1, 4)).toBe('PNG');

  const { stdout } = await agent('inspect 412877,9007199254740993 -2000011 --no-parameters');
  expect(host.lines().at(-1)).toContain('"ids":[412877,9007199254740993,-2000011],"parameters":false');
  expect(stdout).toContain('"id": 9007199254740993');
  expect(await agent('lookup Wall')).toMatchObject({ code: 0, stdout: expect.stringContaining('Wall') });

  const sent = host.requests().length;
  for (const line of ['capture --out=Tower.rvt', 'inspect 1.5', 'record begin', 'record start --max-events=0'])
    expect((await agent(line)).code, line).toBe(2);
  expect(host.requests()).toHaveLength(sent);
});

test('a session is shown, paused, ended and asked for, and never started', async () => {
  const { sandbox, agent } = await withHost('K');
  expect((await agent('session status')).json.state).toBe('active');
  await agent('pause');
  expect((await agent('session pause')).json.state).toBe('paused');
  expect((await agent('session end')).json.state).toBe('inactive');
  await agent('resume');
  expect((await agent('session request --reason=Doors')).json.session.pending_request.reason).toBe('Doors');
  expect((await agent('session start')).code).toBe(2);
  expect((await sandbox.run(['configs', 'agent', 'sessionstart'])).stdout).toBe('Agent session start: user\n');
});

test('a recording is started with its limits, stopped and listed', async () => {
  const { agent } = await withHost('K');
  const { id, options } = (await agent('record start --no-screenshots --max-events=10 --max-duration=60')).json;
  expect(options).toMatchObject({ screenshots: false, max_events: 10, max_duration_s: 60, max_screenshots: 20 });
  expect((await agent('record Status')).json).toMatchObject({ id, recording: true });
  expect((await agent('record stop')).json).toMatchObject({ id, status: 'stopped' });
  expect((await agent('record stop')).json.error).toBe('not_recording');
  expect((await agent('recordings')).stdout).toMatch(new RegExp(`${id} +stopped +2 `));
});

test('a document is named by its key', async () => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox, { generation: 'K', documents: ['Clinic', 'Tower'] });
  await sandbox.run(['agent', 'run', sandbox.write('a.py', 'x = 1'), '--document=doc-2']);
  await sandbox.run(['agent', 'inspect', '412877', '--document=doc-2']);
  const named = host.requests().filter(({ method }) => method !== 'get_context');
  expect(named.map(({ params }) => params.document)).toEqual(['doc-2', 'doc-2']);
});

test('an older host says what it lacks', async () => {
  const { agent } = await withHost('S');
  expect((await agent('record start')).stderr).toContain('pyRevit 7.2');
  expect((await agent('session pause')).stderr).toContain('pyrevit-tui agent pause');
});

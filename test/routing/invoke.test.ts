import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { answerApproval, listApprovals } from '../../src/approvals/pending.ts';
import { announceConsole } from '../../src/approvals/presence.ts';
import { listHistory } from '../../src/requests/filter.ts';
import { changeTool, readTool } from '../support/devtools-host.ts';
import { approves, connectAgent, routedSetup, test, until } from './support.ts';

const nextQuestion = () => until(() => listApprovals()[0]);
const answer = async (choice) => answerApproval((await nextQuestion()).id, { choice, channel: 'console' });
const lastRequest = async () => (await listHistory({}, 1))[0];
const text = (words: string) => ({ type: 'text', text: words });

describe('the gate', () => {
  test('under auto a change still needs a person, and readonly and the lock refuse it unasked', async () => {
    const { sandbox, host, invoke } = await routedSetup({ tools: [changeTool('purge'), readTool('count')] });
    const setPolicy = (policy) =>
      sandbox.write(path.join(sandbox.pyrevit, 'pyRevit_config.ini'), `[agent]\npolicy = "${policy}"\n`);
    setPolicy('auto');
    expect((await invoke('purge')).json).toMatchObject({ error: 'not_approved', outcome: 'not_sent' });
    const asking = await connectAgent(sandbox, { onElicit: () => expect.unreachable() });
    setPolicy('readonly');
    expect((await asking.invoke('purge')).json).toMatchObject({
      error: 'policy_readonly',
      request_id: expect.any(String),
    });
    setPolicy('ask');
    await sandbox.run(['lock']);
    expect((await asking.invoke('purge')).json.error).toBe('read_only');
    expect((await asking.invoke('count')).json.status).toBe('ok');
    expect(host.events('ran')).toEqual([{ event: 'ran', name: 'count' }]);
  });

  test('the console shows the code, and its allowance lasts until the definition changes', async () => {
    const { sandbox, host, invoke, find, show } = await routedSetup({ tools: [changeTool('run')] });
    sandbox.onDispose(announceConsole());
    const refused = invoke('run', { code: 'a = 1\nb = 2', note: 'x' });
    expect(await nextQuestion()).toMatchObject({ kind: 'host_tool', source: 'a = 1\nb = 2', arguments: { note: 'x' } });
    await answer('no');
    expect((await refused).json.error).toBe('not_approved');

    await Promise.all([invoke('run'), answer('extra')]);
    expect(await show((await invoke('run')).json.request_id)).toMatchObject({ approved_by: 'allowed_tool' });
    expect((await sandbox.run(['hosts', 'allowed', '--json'])).json).toMatchObject([{ name: 'run' }]);

    const before = await find('run');
    await host.set({ tools: [changeTool('run', { annotations: { destructiveHint: true } })] });
    await until(async () => (await find('run')) !== before);
    const [asked] = await Promise.all([invoke('run'), answer('no')]);
    expect(asked.json.error).toBe('not_approved');
    expect(host.events('ran')).toHaveLength(2);
  });

  test('an allowance that ends while the call waits no longer covers it', async () => {
    const { sandbox, host, invoke, call } = await routedSetup({ tools: [changeTool('run')] }, { args: ['--wait=1'] });
    sandbox.onDispose(announceConsole());
    await Promise.all([invoke('run', { n: 1 }), answer('extra')]);
    await until(() => host.events('ran').length === 1);
    await sandbox.run(['agent', 'pause']);
    const { request_id } = (await invoke('run', { n: 2 })).json;
    await sandbox.run(['hosts', 'disallow', 'run']);
    await sandbox.run(['agent', 'resume']);
    const { json } = await call('get_run', { run_id: request_id, wait_s: 30 });
    expect(json).toMatchObject({ outcome: 'not_sent', error_type: 'not_approved' });
    expect(host.events('ran')).toHaveLength(1);
  });

  test('a tool that changes unannounced while the person is asked does not run', async () => {
    const { sandbox, host, invoke } = await routedSetup({ tools: [changeTool('run')] });
    sandbox.onDispose(announceConsole());
    const reply = invoke('run');
    await nextQuestion();
    await host.set({ tools: [changeTool('run', { description: 'Deletes all' })], quietly: true });
    await answer('yes');
    expect((await reply).json).toMatchObject({ error: 'stale', reason: 'changed', outcome: 'not_sent' });
    expect(host.events('tools/call')).toEqual([]);
  });

  test('a pause holds a routed call, and a mistyped or missing argument never leaves', async () => {
    const inputSchema = { type: 'object', properties: { level_name: { type: 'string' } }, required: ['level_name'] };
    const { sandbox, host, invoke, call } = await routedSetup({ tools: [readTool('doors', { inputSchema })] });
    await sandbox.run(['agent', 'pause']);
    expect((await invoke('doors', { levelName: 'L1' })).json.message).toMatch(
      /did you mean "level_name".*level_name is required/,
    );
    expect((await call('invoke_host_tool', { id: 'doors' })).json.error).toBe('invalid_params');
    const held = invoke('doors', { level_name: 'L1' });
    await until(async () => (await lastRequest()).waiting === 'paused');
    expect(host.events('tools/call')).toEqual([]);
    await sandbox.run(['agent', 'resume']);
    expect((await held).json.status).toBe('ok');
  });
});

describe('results', () => {
  test('every content type is passed on, with exact ids, and one that is unknown goes as text', async () => {
    const content = [
      text('words'),
      { type: 'image', data: 'aGk=', mimeType: 'image/png' },
      { type: 'audio', data: 'aGk=', mimeType: 'audio/wav' },
      { type: 'resource', resource: { uri: 'a://b', blob: 'aGk=' } },
      { type: 'resource_link', uri: 'a://c', name: 'c' },
    ];
    const replies = {
      all: { result: { content: [...content, { type: 'hologram' }], structuredContent: { walls: 2 } } },
      ids: { rawResult: '{"resultType":"complete","content":[],"structuredContent":{"id":9007199254740993}}' },
      twice: { result: { content: [text('{ "a": 1 }')], structuredContent: { a: 1 } } },
      fails: { result: { content: [text('[RUNTIME ERROR] no')], isError: true, status: 'ok' } },
      throws: { error: -32603 },
      gone: { error: -32602 },
    };
    const { invoke, show } = await routedSetup({ tools: Object.keys(replies).map((name) => readTool(name)), replies });
    const all = await invoke('all');
    expect(all.json).toMatchObject({ status: 'ok', structured: { walls: 2 } });
    expect(all.content.slice(1)).toEqual([...content, text('{"type":"hologram"}')]);
    expect((await invoke('ids')).text).toContain('"id":9007199254740993');
    expect((await invoke('twice')).json.structured).toBeUndefined();
    const failed = await invoke('fails');
    expect([failed.isError, failed.json.error]).toEqual([true, 'tool_error']);
    expect(await show(failed.json.request_id)).toMatchObject({ outcome: 'answered', status: 'error' });
    expect((await invoke('throws')).json.status).toBe('error');
    expect((await invoke('gone')).json).toMatchObject({ error: 'host_refused', outcome: 'not_run' });
  });

  test('a long text is paged and rejoins exactly, and a huge image becomes a file', async () => {
    const long = 'Tür "𝔸"\n'.repeat(25_000);
    const image = { type: 'image', mimeType: 'image/png', data: Buffer.alloc(900_000, 7).toString('base64') };
    const { invoke, call } = await routedSetup({
      tools: [readTool('dump')],
      replies: { dump: { result: { content: [text(long), image] } } },
    });
    const first = await invoke('dump');
    expect([first.content.length, first.text.length < 30_000]).toEqual([1, true]);
    expect(readFileSync(first.json.files[0], 'base64')).toBe(image.data);
    let { text: joined, next_offset: offset } = first.json.result_page;
    while (offset !== null) {
      const { result_page } = (await call('get_run', { run_id: first.json.request_id, offset })).json;
      [joined, offset] = [joined + result_page.text, result_page.next_offset];
    }
    expect(joined).toBe(long);
  });

  test("an office's redaction covers a tool's text and structured result", async () => {
    const model = 'C:\\Clients\\Secret\\Clinic.rvt';
    const replies = { where: { result: { content: [text(`It is ${model}`)], structuredContent: { model } } } };
    const { sandbox, invoke } = await routedSetup({ tools: [readTool('where')], replies });
    sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'), '{"redact_paths": true}');
    const shown = JSON.stringify((await invoke('where')).content);
    expect(shown.match(/<redacted>\/Clinic/g)).toHaveLength(2);
    expect(shown).not.toContain('Secret');
  });

  test('a call that outlives the wait is collected with its content, by this server or a later one', async () => {
    const content = [text('done'), { type: 'image', data: 'aGk=', mimeType: 'image/png' }];
    const options = { tools: [changeTool('slow')], replies: { slow: { holds: true, result: { content } } } };
    const { sandbox, host, invoke, call } = await routedSetup(options, { args: ['--wait=1'], onElicit: approves });
    const { status, request_id } = (await invoke('slow')).json;
    expect(status).toBe('running');
    expect((await invoke('slow')).json.request_id).toBe(request_id);
    await until(() => host.events('ran').length > 0);
    await host.release();
    expect((await call('get_run', { run_id: request_id, wait_s: 30 })).content.slice(1)).toEqual(content);
    const later = await connectAgent(sandbox);
    expect((await later.call('get_run', { run_id: request_id })).content.slice(1)).toEqual(content);
    expect(host.events('ran')).toHaveLength(1);
  });
});

describe('cancellation', () => {
  const cancelMidCall = async (generation: string) => {
    const setup = await routedSetup(
      { generation, tools: [changeTool('slow')], replies: { slow: { holds: true } } },
      { onElicit: approves },
    );
    const cancel = new AbortController();
    const reply = setup
      .call('invoke_host_tool', { id: await setup.find('slow') }, { signal: cancel.signal })
      .catch(() => {});
    await until(() => setup.host.events('ran').length > 0);
    cancel.abort();
    await reply;
    await until(
      async () =>
        setup.host.events('notifications/cancelled').length > 0 && (await lastRequest()).outcome === 'unknown',
    );
    return setup;
  };

  test('reaches the host, and the same call then joins the unknown unless it is forced', async () => {
    const { host, invoke } = await cancelMidCall('sdk');
    await host.set({ replies: {} });
    expect((await invoke('slow')).json).toMatchObject({ outcome: 'unknown', joined: true });
    expect(host.events('ran')).toHaveLength(1);
    expect((await invoke('slow', {}, { run_again: true })).json.status).toBe('ok');
  });

  test('is ignored by the hand-written host, whose late answer settles the request', async () => {
    const { host, call } = await cancelMidCall('hand-written');
    await host.release();
    await until(async () => (await lastRequest()).outcome === 'answered');
    expect((await call('get_run', { run_id: (await lastRequest()).id })).content[1].text).toBe('ran slow');
  });

  test('silence ends as unknown at the timeout', async () => {
    const { invoke } = await routedSetup({ tools: [readTool('slow')], replies: { slow: { holds: true } } });
    expect((await invoke('slow', {}, { timeout_s: 0.2 })).json).toMatchObject({
      error: 'no_answer',
      outcome: 'unknown',
    });
  });
});

describe('input_required', () => {
  const requestedSchema = { type: 'object', properties: { level: { type: 'string' } }, required: ['level'] };
  const asks = { which: { method: 'elicitation/create', params: { message: 'Which level?', requestedSchema } } };
  const options = { tools: [changeTool('place')], replies: { place: { asks } } };
  const given = { action: 'accept', content: { level: 'L2' } };

  test.each(['modern', 'legacy'])('reaches a %s client, whose user is asked to approve once', async (era) => {
    const messages: string[] = [];
    const onElicit = ({ message }) => (messages.push(message) === 1 ? approves() : given);
    const { host, invoke } = await routedSetup(options, { era, onElicit });
    expect((await invoke('place', { n: 1 })).content[1].text).toBe('ran place');
    expect(messages).toEqual([expect.stringContaining('Run place on Revit 2026'), 'Which level?']);
    expect(host.events('tools/call').map(({ params }) => params)).toMatchObject([
      { arguments: { n: 1 } },
      { arguments: { n: 1 }, requestState: 'host-state', inputResponses: { which: given } },
    ]);
  });

  test('the answering call cannot change the arguments, nor be used twice', async () => {
    const { host, client, find } = await routedSetup(
      { ...options, tools: [readTool('place')] },
      { onElicit: approves },
    );
    const id = await find('place');
    const send = (n: number, more = {}) =>
      client.callTool(
        { name: 'invoke_host_tool', arguments: { id, arguments: { n } }, ...more },
        { allowInputRequired: true },
      );
    const { requestState } = await send(1);
    expect(requestState).not.toContain('host-state');
    await send(2, { requestState, inputResponses: { which: given } });
    expect((await send(3, { requestState, inputResponses: { which: given } })).content[0].text).toContain(
      'question_expired',
    );
    expect(host.events('tools/call').map(({ params }) => params.arguments.n)).toEqual([1, 1]);
  });

  test('a question that comes after "running" is asked and answered through get_run', async () => {
    const setup = await routedSetup(
      { ...options, tools: [readTool('place')] },
      { args: ['--wait=1'], onElicit: () => given },
    );
    await setup.sandbox.run(['agent', 'pause']);
    const { request_id } = (await setup.invoke('place')).json;
    await setup.sandbox.run(['agent', 'resume']);
    expect((await setup.call('get_run', { run_id: request_id, wait_s: 30 })).content[1].text).toBe('ran place');
  });

  test('a client that cannot ask is told the question', async () => {
    const { invoke } = await routedSetup({ ...options, tools: [readTool('place')] });
    expect((await invoke('place')).json).toMatchObject({ error: 'input_required', questions: asks });
  });
});

test('the guidance prompts are served with the hosts toolset, and the two tools stay within their budget', async () => {
  const { client } = await routedSetup({}, { args: ['--toolsets=hosts'] });
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['revit_code', 'acad_code']);
  const { messages } = await client.getPrompt({ name: 'acad_code', arguments: { task: 'Purge layers' } });
  expect(messages[0].content.text).toMatch(/invoke_host_tool.*Purge layers$/s);
  await expect(client.getPrompt({ name: 'other' })).rejects.toThrow('Choose from: revit_code, acad_code');
  expect(JSON.stringify((await client.listTools()).tools).length).toBeLessThanOrEqual(1100);
});

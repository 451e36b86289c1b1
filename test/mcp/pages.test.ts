import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '../../src/mcp/pages.ts';
import { agentAndHost } from '../support/agent.ts';

const rejoin = async (call, first, part = 'result') => {
  const run_id = first.json.page_id ?? first.json.request_id;
  let page = first.json[`${part}_page`] ?? { text: '', next_offset: 0 };
  const texts = [page.text];
  expect(first.text.length).toBeLessThan(30_000);
  while (page.next_offset !== null) {
    const { text, json } = await call('get_run', { run_id, part, offset: page.next_offset });
    expect(text.length).toBeLessThan(30_000);
    page = json[`${part}_page`];
    texts.push(page.text);
  }
  return texts.join('');
};

test('pages fit their room, never split a character, and rejoin exactly', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '"', '\\', '\n', '\x01', '門', '😀'),
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 10, max: 60 }), fc.integer({ min: 1, max: 80 }), (whole, room, length) => {
      let joined = '';
      for (let offset = 0; offset !== null; ) {
        const page = pageOf(whole, room, offset, length);
        expect(JSON.stringify(page.text).length).toBeLessThanOrEqual(room);
        expect(page.text.isWellFormed()).toBe(true);
        joined += page.text;
        offset = page.next_offset;
      }
      expect(joined).toBe(whole);
    }),
    { seed: 2027, numRuns: 200 },
  );
});

test('a 200 KB result and a 12 MB one give a small reply, and their pages rejoin exactly', async () => {
  const { host, call } = await agentAndHost();
  const inline = await call('run_query', { script: 'x', inputs: { host: { rows: 4000 } } });
  expect(JSON.parse(await rejoin(call, inline))).toHaveLength(4000);

  const spilled = await call('run_query', { script: 'x', inputs: { host: { rows: 240_000, nan: true } } });
  const file = readFileSync(path.join(host.events('finished').at(-1).run_dir, 'result.json'), 'utf8');
  expect(spilled.json.result_page.total_length).toBeGreaterThan(11_000_000);
  expect((await rejoin(call, spilled)) === file).toBe(true);
});

test('long output, and a long answer to any other method, can be paged too', async () => {
  const { host, call } = await agentAndHost();
  const output = 'a "line"\n'.repeat(6000);
  expect(await rejoin(call, await call('run_query', { script: 'x', inputs: { host: { output } } }), 'output')).toBe(
    output,
  );

  const result = {
    found: true,
    members: Array.from({ length: 3000 }, (_, index) => `Void Member${index}(String name)`),
  };
  await host.next({ method: 'lookup_api', result });
  expect(JSON.parse(await rejoin(call, await call('lookup_revit_api', { name: 'Wall' })))).toEqual(result);
});

test('a 100 MB reply is taken in, and the agent gets its first page', async () => {
  const { host, call } = await agentAndHost({ records: false });
  await host.next({ response: { result: 'x'.repeat(100_000_000) } });
  const { json, text } = await call('run_query', { script: 'x' });
  expect(json.result_page.total_length).toBe(100_000_002);
  expect(text.length).toBeLessThan(30_000);
});

import { appendFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf, journalFolder } from '../../src/requests/journal.ts';
import { newRequestId } from '../../src/requests/request.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('a request that is read while others write, in pieces of any size, has each of its events once', () => {
  const file = testSandbox().write(path.join(journalFolder(), '2027-01-02.jsonl'), '');
  const line = (event) => `\n${JSON.stringify(event)}\n`;
  const gaps = fc.array(fc.integer({ min: 0, max: 400 }), { maxLength: 6 });
  const property = fc.property(gaps, fc.array(fc.integer({ min: 1, max: 30_000 })), (othersBetween, pieces) => {
    const id = newRequestId();
    const labels = { owner: '1_1', client: 'c', tool: 't', access: 'script', method: 'run', title: 'Türen' };
    const events = [
      { id, at: 1, event: 'submitted', ...labels },
      ...othersBetween.map((_, index) => ({ id, at: 2, event: 'sent', attempt: index + 1 })),
    ];
    const others = (amount = 0) => line({ id: 'req-000000000000', at: 1, event: 'joined' }).repeat(amount);
    let rest = Buffer.from(events.map((event, index) => line(event) + others(othersBetween[index])).join(''));
    for (const size of [...pieces.map((piece, index) => (index % 2 ? piece : piece % 100)), rest.length]) {
      appendFileSync(file, rest.subarray(0, size));
      rest = rest.subarray(size);
      const seen = eventsOf(id);
      expect(seen).toEqual(events.slice(0, seen.length));
    }
    expect(eventsOf(id)).toEqual(events);
  });
  fc.assert(property, { seed: 2027, numRuns: 60 });
});

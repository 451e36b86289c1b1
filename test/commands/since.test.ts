import { expect, test } from 'vitest';
import { parseSince } from '../../src/commands/since.ts';
import { testSandbox } from '../support/test-sandbox.ts';

// A Wednesday.
const now = new Date(2027, 2, 3, 15, 0).getTime();

test.each([
  ['90m', [2, 3, 13, 30]],
  ['2 hours ago', [2, 3, 13]],
  ['an hour ago', [2, 3, 14]],
  ['last week', [1, 24, 15]],
  ['Today', [2, 3]],
  ['yesterday', [2, 2]],
  ['yesterday 9:15', [2, 2, 9, 15]],
  ['friday', [1, 26]],
  ['last Sat', [1, 27]],
  ['14:30', [2, 3, 14, 30]],
  ['2027-02-28', [1, 28]],
  ['2027-03-01 08:00:05', [2, 1, 8, 0, 5]],
  ['2027-03-01T08:00', [2, 1, 8]],
])('--since=%s', (text, moment) => {
  expect(now - parseSince(text, now)).toBe(new Date(2027, ...moment).getTime());
});

test('a time with its zone is exact, and what could mean two things is refused', () => {
  expect(now - parseSince('2027-03-01T08:00:00.500+02:00', now)).toBe(Date.UTC(2027, 2, 1, 6, 0, 0, 500));
  for (const text of ['', '5', 'm', '5ms', '2 months', '01/02/2027', '2027-02-30', '25:00', 'soon'])
    expect(() => parseSince(text, now), text).toThrow('Give an age');
  expect(() => parseSince('16:00', now)).toThrow('future');
});

test('agent runs takes a day', async () => {
  expect(await testSandbox().run(['agent', 'runs', '--since=yesterday', '--json'])).toMatchObject({
    code: 0,
    json: [],
  });
});

import { expect, test } from 'vitest';
import { structuredOf } from '../../src/routing/result.ts';

test.each([
  [['{"a": 1}'], { a: 1 }, false],
  [['hi'], { result: 'hi' }, false],
  [['1', '{"a": 2}', 'b'], { result: [1, { a: 2 }, 'b'] }, false],
  [['1', '3'], { result: [1, 2] }, true],
  [['1', '2'], { result: [1, 2], total: 9 }, true],
  [['1'], { result: [1] }, true],
  [[], { result: [] }, true],
])('beside the texts %j, the structured result %j is worth sending: %s', (texts, structuredContent, isKept) => {
  const content = texts.map((text) => ({ type: 'text', text }));
  expect(structuredOf({ content, structuredContent })).toBe(isKept ? structuredContent : undefined);
});

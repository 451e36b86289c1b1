import { expect, test } from 'vitest';
import { rulesSchema } from '../../src/settings/office-rules.ts';
import { rulesInKey } from '../../src/settings/registry-rules.ts';

const read = (values, firstSubkey = undefined) => rulesSchema.parse(rulesInKey({ values, firstSubkey }));

test('Group Policy and a script say the same', () => {
  const rules = {
    version: 1,
    lock: true,
    confirm_tokens: false,
    max_policy: 'ask',
    deny_tools: ['run_modify', 'capture_view'],
  };
  expect(read({ ...rules, lock: 1, confirm_tokens: 0 })).toEqual(rules);
  expect(
    read({
      '': '',
      Version: '1',
      LOCK: 'True',
      confirm_tokens: '0',
      Max_Policy: 'Ask ',
      deny_tools: 'run_modify, Capture_View',
    }),
  ).toEqual(rules);
});

test.each([
  { lock: 2 },
  { lock: null },
  { deny_tools: null },
  { deny_tools: 1 },
  { max_policy: '' },
  { policy: 'ask' },
])('%j is refused, not skipped', (values) => {
  expect(() => read(values)).toThrow(Object.keys(values)[0]);
});

test('a list that was written as a subkey is refused', () => {
  expect(() => read({}, 'deny_tools')).toThrow('multi-string');
});

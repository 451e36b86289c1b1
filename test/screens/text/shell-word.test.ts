import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellWord } from '../../../src/screens/text/shell-word.ts';

test.runIf(process.platform !== 'win32')('a shell reads each word back as it was', () => {
  const words = ['plain', '', 'Door count', 'D:\\Jobs\\Büro', '\\\\server\\jobs\\', '$HOME `x`', `3" o'clock`, 'a;b&c'];
  const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\n' ${words.map(shellWord).join(' ')}`]);
  expect(String(printed)).toBe(`${words.join('\n')}\n`);
});

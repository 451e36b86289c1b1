// Runs the frame's tests on real IronPython, which no package that we can install has.
import { execaSync } from 'execa';

const interpreters = process.env.IRONPYTHON;
if (interpreters) {
  const options = { preferLocal: true, stdio: 'inherit', reject: false } as const;
  const vitest = execaSync(
    'vitest',
    ['run', 'test/frame/frame.test.ts', 'test/changes/engines.test.ts', ...process.argv.slice(2)],
    {
      ...options,
      env: { VITEST_IRONPYTHON: interpreters },
    },
  );
  process.exitCode = vitest.exitCode ?? 1;
} else {
  console.log('Nothing was tested. Set IRONPYTHON to the full paths of the interpreters, separated as in PATH.');
}

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { cliPath } from '../../src/platform/paths.ts';
import { commandLineAndHost } from './harness/agent.ts';

test('a quoted folder with a closing backslash, as Windows PowerShell passes it', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t);
  sandbox.write('Job Files/a.py', 'x = 1');
  const typed = (rest: string) =>
    sandbox.node([`"${cliPath()}" agent run "Job Files\\a.py" ${rest}`], {
      windowsVerbatimArguments: true,
      argv0: `"${process.execPath}"`,
    }).ended;

  const swallowed = await typed('"--workspace=.\\Job Files\\" --mode=dry_run');
  assert.equal(swallowed.code, 2);
  assert.match(swallowed.stderr, /closing backslash/);
  assert.equal((await typed('--workspace ".\\Job Files\\"')).code, 0);
  assert.deepEqual(
    host.requests('run').map(({ params }) => params.workspace),
    [path.join(sandbox.cwd, 'Job Files')],
  );
});

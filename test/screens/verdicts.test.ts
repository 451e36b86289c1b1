import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { KEY, openConsole } from '../support/console.ts';
import { seedTool } from '../support/saved-tools.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('a saved tool that is run twice from the console runs twice', async () => {
  const sandbox = testSandbox();
  const [host] = await Promise.all([
    startScriptedHost(sandbox, { policy: 'ask' }),
    seedTool({ parameters: undefined, code: 'x = 1' }),
  ]);
  const ui = await openConsole(sandbox, { ready: 'Revit 2025' });
  for (const count of [1, 2]) {
    await ui.press('8', 'r run');
    await ui.press('r', 'Enter preview');
    ui.type(KEY.enter);
    if (count === 1) await ui.agree('y Run it');
    await ui.see('y Run it');
    await ui.press('y', 'Enter confirms');
    ui.type(KEY.enter);
    await host.answer('keep');
    await ui.see('tools run mark_doors');
    expect(host.commits()).toBe(count);
  }
});

test("the console's own dry run tells of a rollback that did not hold", async () => {
  const { sandbox, host, call } = await agentAndHost();
  await call('run_modify', change());
  const ui = await openConsole(sandbox, { ready: 't save as tool' });
  await host.next({ response: { status: 'error', decision: 'rollback_incomplete' } });
  await ui.press('r', /ROLLBACK INCOMPLETE[\s\S]*ROLLBACK INCOMPLETE/);
  expect(ui.screen()).not.toContain('nothing was kept');
});

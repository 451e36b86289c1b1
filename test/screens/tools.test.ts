import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listTools } from '../../src/saved-tools/catalog.ts';
import { storeFolder } from '../../src/saved-tools/store-files.ts';
import { listButtons } from '../../src/workflows/buttons/store.ts';
import { agentAndHost, runsSentTo } from '../support/agent.ts';
import { KEY, openConsole, selecting } from '../support/console.ts';
import { seedTool } from '../support/saved-tools.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('with no Revit, tools are reviewed, and deleted with No as the default', async () => {
  const sandbox = testSandbox();
  await seedTool();
  await seedTool({ code: 'result = "second"' });
  mkdirSync(path.join(storeFolder(), 'stranger'));
  const ui = await openConsole(sandbox);
  await ui.press('8', /mark_doors +change replaced[\s\S]*stranger +× not approved[\s\S]*Parameter prefix/);
  await ui.press('l', '1 result = "second"');
  await ui.press('l', /Replaced [0-9a-f]{12}[\s\S]*-result = inputs[\s\S]*\+result = "second"/);
  await ui.press('r', 'No Revit with');
  await ui.press('x', 'y Approve');
  await ui.press(KEY.enter, 'Not approved, so nothing was done');
  expect(listTools().tools).toHaveLength(1);
  await ui.press('x', 'y Approve');
  await ui.agree(selecting('stranger'));
  expect(listTools().tools).toEqual([]);
});

test('a tool runs from a form that names a bad value, and changes nothing before its preview is accepted', async () => {
  const sandbox = testSandbox();
  const [host] = await Promise.all([startScriptedHost(sandbox, { policy: 'ask' }), seedTool()]);
  const ui = await openConsole(sandbox, { ready: 'Revit 2025' });
  await ui.press('8', 'r run');
  await ui.press('r', 'Run mark_doors');
  await ui.paste('Tür ', 'prefix   Tür');
  await ui.press(KEY.enter, '│ integer, at least 1');
  await ui.press('0', 'start    0');
  await ui.press(KEY.enter, 'Enter preview');
  await ui.press(KEY.enter, /│ [^│]*start[^│]* must be/);
  await ui.press(KEY.up, 'Enter next');
  await ui.press('\x7f', /start {4} +│/);
  await ui.paste('10', 'start    10');
  await ui.press(KEY.enter, 'Enter preview');
  await ui.press(KEY.enter, /Preview the tool mark_doors[\s\S]*y Approve/);
  await ui.agree(/for real\?[\s\S]*none of it was kept[\s\S]*y Run it/);
  expect(runsSentTo(host).map(({ mode, inputs }) => [mode, inputs])).toEqual([
    ['dry_run', { prefix: 'Tür ', start: 10 }],
  ]);
  await ui.press('y', 'Enter confirms');
  ui.type(KEY.enter);
  await host.answer('keep');
  await ui.see(/kept[\s\S]*tools run mark_doors --arg "prefix=Tür " --arg start=10/);
});

test('a run is saved as a tool and as a ribbon button, and the button is removed again', async () => {
  const { sandbox, call } = await agentAndHost();
  await call('run_query', { script: 'result = 41 + 1', title: 'Count doors' });
  const ui = await openConsole(sandbox, { ready: 't save as tool' });
  await ui.press('t', 'count_doors');
  await ui.press(KEY.enter, 'Enter review');
  await ui.press(KEY.enter, /result = 41 \+ 1[\s\S]*y Approve/);
  await ui.agree(/Saved count_doors[\s\S]*--description="Count doors/);
  expect(listTools().tools).toMatchObject([{ name: 'count_doors', approvedVia: 'console' }]);

  await ui.press('g', selecting('read'));
  await ui.press('b', /as a ribbon button[\s\S]*Name +Count doors/);
  await ui.paste('?', /Name +Count doors\?/);
  await ui.press(KEY.enter, 'Enter review');
  await ui.press(KEY.enter, /Name +Count doors\?[\s\S]*name must be/);
  await ui.press(KEY.up, 'Enter next');
  await ui.press('\x15', /Name +│/);
  await ui.paste('Door count', /Name +Door count/);
  await ui.press(KEY.enter, 'Enter review');
  await ui.press(KEY.enter, 'y Approve');
  await ui.agree(/commands save "Door count" --run=req-\w+ --description="Count doors"/);
  await ui.press('8', /Door count +button/);
  await ui.press('G', 'x remove');
  await ui.press('x', 'Remove the button Door count?');
  await ui.agree(/Door count is removed[\s\S]*commands remove "Door count"/);
  expect(listButtons()).toEqual([]);

  await ui.see(selecting('count_doors'));
  await ui.press('b', /Save this tool as a ribbon button[\s\S]*Name +count doors/);
  await ui.press(KEY.enter, 'Enter review');
  await ui.press(KEY.enter, 'y Approve');
  await ui.agree(/commands save "count doors" --tool=count_doors/);
  expect(listButtons()).toMatchObject([{ name: 'count doors' }]);
});

import path from 'node:path';
import { expect, test } from 'vitest';
import { practicePids } from '../../src/pipe/practice-mailbox.ts';
import { listAllowed } from '../../src/routing/allowed.ts';
import { readSettings } from '../../src/settings/own.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const toolset = (name: string) => `from mcp.server.mcpserver import MCPServer

mcp = MCPServer("office")

@mcp.tool()
def ${name}(level: str) -> str:
    """Renumbers one level."""
    return level
`;

test('the practice host is started, given a toolset whose tool is allowed and then reloaded, and stopped', async () => {
  const sandbox = testSandbox();
  const folder = path.dirname(sandbox.write('Büro tools/office_mcp.py', toolset('renumber_rooms')));
  const ui = await openConsole(sandbox);
  await ui.press('3', 'press s for the practice host');
  await ui.press('s', /Add-in tools in [\s\S]*read-only [\s\S]*runs until you quit/);

  await ui.press('t', 'Add a tool folder');
  await ui.paste('"nowhere"', 'Folder  "nowhere"');
  await ui.press(KEY.enter, 'is not a folder');
  await ui.press('\x15', /Folder +│/);
  await ui.paste(`"${folder}"`, 'Büro tools"');
  await ui.press(KEY.enter, /Tool folder Büro tools 1 tool[\s\S]*asks +renumber_rooms/);

  await ui.press('/', 'keep the filter');
  await ui.paste('renumber', /Arguments[\s\S]*"level"/);
  await ui.press(KEY.enter, 'allow/ask');
  await ui.press(' ', /Always allow renumber_rooms\?[\s\S]*ANY arguments/);
  await ui.agree(selecting('allowed'));
  expect(listAllowed()).toMatchObject([{ name: 'renumber_rooms' }]);
  sandbox.write(path.join(folder, 'office_mcp.py'), toolset('renumber_doors'));
  await ui.press('R', selecting('asks +renumber_doors'));

  await ui.press(KEY.escape, 'Tool folder Büro');
  await ui.press('j', selecting('Tool folder'));
  await ui.press('x', 'Remove this tool folder?');
  await ui.agree(without('renumber_doors'));
  expect(readSettings().toolset_folders).toEqual([]);
  await ui.press('g', selecting('Practice host'));
  await ui.press('x', 'Stop the practice host?');
  await ui.agree('press s for the practice host');
  expect(practicePids()).toEqual([]);
});

test('a practice host that was started elsewhere can be stopped too', async () => {
  const sandbox = testSandbox();
  const practice = await startPractice(sandbox);
  const ui = await openConsole(sandbox, { ready: 'Practice host (not Revit)' });
  await ui.press('3', 'x stop');
  await ui.press('x', 'Stop the practice host?');
  await ui.agree('No Revit is running');
  await practice.child.ended;
  expect(practicePids()).toEqual([]);
});

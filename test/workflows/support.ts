import path from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { createSandbox } from '../support/sandbox.ts';

/** One practice host and one MCP server for a whole test file. Its user answers each form with `world.approves`. */
export const practiceWorld = () => {
  const sandbox = createSandbox();
  const world = { sandbox, host: undefined, mcp: undefined, approves: true, asked: [] };
  const onElicit = ({ message }) => {
    world.asked.push(message);
    return { action: 'accept', content: { approve: world.approves } };
  };
  beforeAll(async () => {
    [world.host, world.mcp] = await Promise.all([
      startPractice(sandbox, { policy: 'auto' }),
      connectMcp(sandbox, { args: ['--revit=practice'], onElicit }),
    ]);
    await world.mcp.call('get_context');
  }, 120_000);
  afterAll(() => sandbox.dispose());
  return Object.assign(world, { call: async (tool, input = {}) => (await world.mcp.call(tool, input)).json });
};

/** Writes a pushbutton bundle into pyRevit's default extensions folder, or into `root`. */
export const writeBundle = (
  sandbox,
  name,
  yaml,
  script = 'pass\n',
  root = path.join(sandbox.pyrevit, 'Extensions'),
) => {
  const folder = path.join(root, 'Studio.extension', 'Studio.tab', 'Checks.panel', `${name}.pushbutton`);
  sandbox.write(path.join(folder, 'bundle.yaml'), yaml);
  if (script) sandbox.write(path.join(folder, 'script.py'), script);
  return folder;
};

export const WALLS = 'walls = list(DB.FilteredElementCollector(doc).OfClass(DB.Wall))\n';

export const inTransaction = (body) => `t = DB.Transaction(doc, "Edit")\nt.Start()\n${body}\nt.Commit()\n`;

export const COMMENT_OF_FIRST_WALL = `${WALLS}result = walls[0].LookupParameter("Comments").AsString()`;

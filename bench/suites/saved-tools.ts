import path from 'node:path';
import { connectMcp } from '../../test/support/mcp.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { confirmed, runMarkDoors, seedTool } from '../../test/support/saved-tools.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

const REVISIONS = 20;
const SOURCE = 'walls = DB.FilteredElementCollector(doc).OfClass(DB.Wall)\n'.repeat(30);

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const [large, small] = [await seedHome(sandbox, 200), await seedHome(sandbox, 20)];
  const servers = await Promise.all([large, small].map((env) => connectMcp(sandbox, { env })));
  const overMcp = await sideBySide(20, ...servers.map((server) => () => time(() => server.call('revit_list_tools'))));
  const overCli = await sideBySide(
    7,
    ...[large, small].map((env) => () => time(() => sandbox.run(['tools', 'list'], { env }))),
  );
  const listing = (via: Figure['via'], [ours = 0, baseline = 0]: number[]): Figure => ({
    feature: `List 200 saved tools of ${REVISIONS} revisions`,
    via,
    ours,
    unit: 'ms',
    baseline,
    baselineName: '20 tools',
    limit: 12,
  });
  return [listing('MCP', overMcp), listing('CLI', overCli), await measureRun(sandbox, large)];
};

const measureRun = async (sandbox: Sandbox, env: Record<string, string>): Promise<Figure> => {
  await startScriptedHost(sandbox, { generation: 'K', instant: true });
  const { call } = await connectMcp(sandbox, { env });
  const succeed = async (tool: string, input: object): Promise<void> => {
    const reply = await call(tool, input);
    if (reply.json.status !== 'ok') throw new Error(reply.text);
  };
  const saved = { ...runMarkDoors, name: 'tool_0' };
  const plain = { script: SOURCE, inputs: saved.args, document: saved.document };
  await confirmed(call, 'revit_run_tool', saved);
  const [ours = 0, baseline = 0] = await sideBySide(
    200,
    () => time(() => succeed('revit_run_tool', saved)),
    () => time(() => succeed('run_query', plain)),
  );
  const feature = 'Verify and run a confirmed saved tool, among 200';
  return { feature, via: 'MCP', ours, unit: 'ms', baseline, baselineName: 'the same script by run_query' };
};

const seedHome = async (sandbox: Sandbox, tools: number): Promise<Record<string, string>> => {
  const env = { PYREVIT_TUI_HOME: path.join(sandbox.root, `home-${tools}`) };
  Object.assign(process.env, env);
  for (let tool = 0; tool < tools; tool++) {
    for (let revision = 1; revision <= REVISIONS; revision++) {
      // Only the active revision is long, or checking syntax would take most of the time.
      const code = revision === REVISIONS ? SOURCE : `result = ${revision}`;
      await seedTool({ name: `tool_${tool}`, mode: 'read', code });
    }
  }
  return env;
};

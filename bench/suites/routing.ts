import { changeTool, readTool, startDevtoolsHost } from '../../test/support/devtools-host.ts';
import { connectMcp } from '../../test/support/mcp.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

const HOSTS = 10;
const TOOLS = 500;
const VERBS = 'list count create delete rename tag export align isolate renumber'.split(' ');
const NOUNS = 'walls doors rooms sheets views levels grids ducts pipes columns'.split(' ');
const QUERIES = ['wall', 'renumber the doors on a level', 'export sheets', 'elements of the model', 'count_ducts_61'];

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const tools = Array.from({ length: TOOLS }, (_, at) => toolAt(at));
  for (let host = 0; host < HOSTS; host++)
    await startDevtoolsHost(sandbox, { generation: host % 2 ? 'hand-written' : 'sdk', tools });
  const { call } = await connectMcp(sandbox);
  while ((await call('search_host_tools')).json.total < HOSTS * TOOLS);

  let asked = 0;
  const search = (): Promise<unknown> => call('search_host_tools', { query: QUERIES[asked++ % QUERIES.length] });
  const [{ id }] = (await call('search_host_tools', { query: 'list_walls_0' })).json.hits;
  const invoke = async (): Promise<void> => {
    const { json, text } = await call('invoke_host_tool', { id, arguments: { level_name: 'Level 1' } });
    if (json.status !== 'ok') throw new Error(text);
  };
  const probes = [search, invoke, (): Promise<unknown> => call('list_skills')];
  const [searched = 0, invoked = 0, baseline = 0] = await sideBySide(300, ...probes.map((probe) => () => time(probe)));
  const overCli = [['hosts', 'search', 'wall'], ['--version']].map((words) => () => time(() => sandbox.run(words)));
  const [searchedCold = 0, floor = 0] = await sideBySide(5, ...overCli);

  const feature = `Search ${HOSTS} hosts of ${TOOLS} tools`;
  const overMcp = { via: 'MCP', unit: 'ms', baseline, baselineName: 'list_skills' } as const;
  return [
    { feature, ours: searched, ...overMcp, limit: 3 },
    { feature: 'Call a read-only host tool, journaled', ours: invoked, ...overMcp },
    {
      feature: `${feature}, connecting first`,
      via: 'CLI',
      ours: searchedCold,
      unit: 'ms',
      baseline: floor,
      baselineName: '--version',
    },
  ];
};

const toolAt = (at: number): object => {
  const [verb, noun] = [VERBS[at % 10], NOUNS[Math.floor(at / 10) % 10]];
  return (at % 10 < 2 ? readTool : changeTool)(`${verb}_${noun}_${at}`, {
    description: `Will ${verb} the ${noun} of the open model on one level, and report the ids of the elements (variant ${at}).`,
    inputSchema: {
      type: 'object',
      properties: {
        level_name: { type: 'string', description: 'As in the project browser' },
        limit: { type: 'integer' },
      },
      required: ['level_name'],
    },
  });
};

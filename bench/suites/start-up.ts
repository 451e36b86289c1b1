import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { type Figure, median, peakMemory, sideBySide } from '../measure.ts';
import { rawMcp, timeBareNode, timeCommand } from '../processes.ts';

const ROUNDS = 21;

export const measure = async (sandbox): Promise<Figure[]> => {
  const memory: number[] = [];
  const startToList =
    (args: string[], peaks: number[] = []) =>
    async () => {
      const start = performance.now();
      const server = rawMcp(sandbox, args);
      await server.ready;
      await server.ask('tools/list');
      const elapsed = performance.now() - start;
      peaks.push(peakMemory(server.pid));
      await server.close();
      return elapsed;
    };
  const [ours, stock, bare, status] = await sideBySide(
    ROUNDS,
    startToList([cliPath(), 'mcp'], memory),
    startToList([packagePath('bench', 'peers', 'stock-server.mjs')]),
    () => timeBareNode(sandbox),
    () => timeCommand(sandbox, ['agent', 'status']),
  );
  const feature = 'Spawn to the `tools/list` reply';
  return [
    { feature, via: 'MCP', ours, unit: 'ms', baseline: stock, baselineName: 'stock server', limit: 0.45 },
    {
      feature: 'Memory at that reply',
      via: 'MCP',
      ours: median(memory),
      unit: 'MB',
      baseline: 62,
      baselineName: 'budget',
      limit: 1,
    },
    { feature: '`agent status`', via: 'CLI', ours: status, unit: 'ms', baseline: bare, baselineName: 'bare Node' },
  ];
};

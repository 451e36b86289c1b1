import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide, time } from '../measure.ts';
import { rawMcp, timeBareNode, timeCommand } from '../processes.ts';

const ROUNDS = 601;

export const measure = async (sandbox): Promise<Figure[]> => {
  const figures: Figure[] = [];
  for (const [generation, year, kind] of [
    ['K', 2026, 'a host with keys'],
    ['R', 2025, 'a host without keys'],
  ]) {
    const host = await startScriptedHost(sandbox, { generation, year, instant: true, records: false });
    const ours = rawMcp(sandbox, [cliPath(), 'mcp', `--revit=${year}`]);
    const relay = rawMcp(sandbox, [packagePath('bench', 'peers', 'relay-server.mjs'), host.address]);
    await Promise.all([ours.ready, relay.ready]);
    const compare = async (feature: string, rows: number, rounds = ROUNDS) => {
      const query = (server) => () =>
        time(() => server.call('run_query', { script: 'result = 1', inputs: { host: { rows } } }));
      const [a, b] = await sideBySide(rounds, query(ours), query(relay));
      figures.push({ feature, via: 'MCP', ours: a, unit: 'ms', baseline: b, baselineName: 'minimal relay', limit: 3 });
    };
    if (generation === 'K') await compare('`run_query` on an instant host', 1);
    await ours.call('get_context');
    await compare(`The same, bound to its document, on ${kind}`, 1);
    if (generation === 'K') await compare('The same with a 200 KB result', 4000, 101);
    await Promise.all([ours.close(), relay.close()]);
  }

  const script = sandbox.write('query.py', 'result = 1');
  const [ours, bare] = await sideBySide(
    15,
    () => timeCommand(sandbox, ['agent', 'run', script, '--revit=2025']),
    () => timeBareNode(sandbox),
  );
  return [
    ...figures,
    {
      feature: '`agent run` on an instant host',
      via: 'CLI',
      ours,
      unit: 'ms',
      baseline: bare,
      baselineName: 'bare Node',
    },
  ];
};

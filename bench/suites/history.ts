import { setTimeout as sleep } from 'node:timers/promises';
import { cliPath } from '../../src/platform/paths.ts';
import { createSandbox } from '../../test/support/sandbox.ts';
import { startScriptedHost, writeRunFolders } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide } from '../measure.ts';
import { commandMemory, rawMcp, timeCommand } from '../processes.ts';

/** Nine runs in ten are ours, really sent, and the rest other programs'. Each has its folder. Returns the oldest id of each kind. */
const fill = async (sandbox, runs: number) => {
  const host = await startScriptedHost(sandbox, { generation: 'K', instant: true });
  const theirs = writeRunFolders(sandbox, runs / 10, { everyMs: 30_000 });
  const server = rawMcp(sandbox, [cliPath(), 'mcp']);
  await server.ready;
  const query = () => server.call('run_query', { script: 'result = 1' });
  const ours = JSON.parse((await query()).content[0].text).request_id;
  for (let sent = 1; sent < runs * 0.9; sent++) await query();
  await Promise.all([server.close(), host.stop()]);
  return { sandbox, ours, theirs: theirs[0].request_id };
};

export const measure = async (sandbox): Promise<Figure[]> => {
  const second = createSandbox();
  sandbox.onDispose(second.dispose);
  const [many, few] = [await fill(sandbox, 20_000), await fill(second, 20)];
  await sleep(2500);
  const commands = {
    '`agent runs`': () => ['agent', 'runs'],
    '`agent show`, our oldest request': ({ ours }) => ['agent', 'show', ours],
    "`agent show`, another program's request": ({ theirs }) => ['agent', 'show', theirs],
  };
  const figures: Figure[] = [];
  const peaks: number[] = [];
  for (const [name, args] of Object.entries(commands)) {
    const [ours, baseline] = await sideBySide(
      15,
      ...[many, few].map((disk) => () => timeCommand(disk.sandbox, args(disk))),
    );
    figures.push({
      feature: `${name}, with 20,000 runs`,
      via: 'CLI',
      ours,
      unit: 'ms',
      baseline,
      baselineName: '20 runs',
      limit: 1.5,
    });
    peaks.push(await commandMemory(sandbox, args(many)));
  }
  return [
    ...figures,
    {
      feature: 'Memory of those commands',
      via: 'CLI',
      ours: Math.max(...peaks),
      unit: 'MB',
      baseline: 100,
      baselineName: 'budget',
      limit: 1,
    },
  ];
};

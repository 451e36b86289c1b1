import { connectMcp } from '../../test/support/mcp.ts';
import { startPractice } from '../../test/support/practice.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide, time } from '../measure.ts';
import { commandMemory, timeCommand } from '../processes.ts';

const COUNT_WALLS = 'result = {"walls": DB.FilteredElementCollector(doc).OfClass(DB.Wall).GetElementCount()}\n';
const SET_COMMENTS = `t = DB.Transaction(doc, "Comments")
t.Start()
for wall in DB.FilteredElementCollector(doc).OfClass(DB.Wall).ToElements():
    wall.LookupParameter("Comments").Set("checked")
t.Commit()
`;

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  sandbox.write('count.py', COUNT_WALLS);
  return [
    ...(await measureScale(sandbox)),
    await measureSpread(sandbox),
    await measureListing(sandbox),
    ...(await measurePractice(sandbox)),
  ];
};

const measureScale = async (sandbox: Sandbox): Promise<Figure[]> => {
  const host = await startScriptedHost(sandbox, { generation: 'K', instant: true, records: false });
  const batchOf = (amount: number): string[] => {
    for (let index = 0; index < amount; index++) sandbox.write(`rvt-${amount}/${index}.rvt`, '');
    return ['agent', 'batch', 'count.py', `rvt-${amount}`];
  };
  const [large, small] = [batchOf(1000), batchOf(100)];
  const [largeMs = 0, smallMs = 0] = await sideBySide(
    3,
    ...[large, small].map((args) => () => timeCommand(sandbox, args)),
  );
  const memory = { ours: await commandMemory(sandbox, large), baseline: await commandMemory(sandbox, small) };
  await host.stop();
  const shared = { via: 'CLI', baselineName: '100 models', limit: 1.25 } as const;
  return [
    {
      ...shared,
      feature: 'Each of 1,000 models on an instant host',
      unit: 'ms',
      ours: largeMs / 1000,
      baseline: smallMs / 100,
    },
    { ...shared, feature: 'Peak memory of a batch of 1,000 models', unit: 'MB', ...memory },
  ];
};

/** Hosts that take their time, as Revit does, and leave the processor free, so that the machine's cores do not count. */
const measureSpread = async (sandbox: Sandbox): Promise<Figure> => {
  for (let index = 0; index < 40; index++) sandbox.write(`slow/${index}.rvt`, '');
  const hosts = await Promise.all(Array.from({ length: 8 }, () => startScriptedHost(sandbox, { instant: true })));
  for (const host of hosts) await host.always({ delay_ms: 500 });
  const onHosts = (revit: string) => () =>
    timeCommand(sandbox, ['agent', 'batch', 'count.py', 'slow', `--revit=${revit}`]);
  const [ours = 0, baseline = 0] = await sideBySide(1, onHosts('2025'), onHosts(String(hosts[0]?.pid)));
  await Promise.all(hosts.map((host) => host.stop()));
  const feature = 'A batch of 40 models, of half a second each, on eight hosts';
  return { feature, via: 'CLI', ours, unit: 'ms', baseline, baselineName: 'one host', limit: 0.15 };
};

const measureListing = async (sandbox: Sandbox): Promise<Figure> => {
  const servers = [];
  for (const amount of [2000, 200]) {
    const env = { PYREVIT_PATH_OVERRIDE: `${sandbox.root}/pyrevit-${amount}` };
    for (let index = 0; index < amount; index++) {
      const bundle = `${env.PYREVIT_PATH_OVERRIDE}/Extensions/A.extension/A.tab/${index % 20}.panel/${index}.pushbutton`;
      sandbox.write(`${bundle}/bundle.yaml`, `title: Check ${index}\n${index % 10 ? '' : 'agent:\n  expose: true\n'}`);
      sandbox.write(`${bundle}/script.py`, COUNT_WALLS);
    }
    servers.push(await connectMcp(sandbox, { env }));
  }
  const [ours = 0, baseline = 0] = await sideBySide(
    9,
    ...servers.map(
      ({ call }) =>
        () =>
          time(() => call('list_commands')),
    ),
  );
  const feature = 'List the commands among 2,000 bundles';
  return { feature, via: 'MCP', ours, unit: 'ms', baseline, baselineName: '200 bundles', limit: 12 };
};

const measurePractice = async (sandbox: Sandbox): Promise<Figure[]> => {
  const { pid } = await startPractice(sandbox);
  const { call } = await connectMcp(sandbox, { args: [`--revit=${pid}`] });
  const preview = (diff: boolean) => () =>
    time(async () => {
      const reply = await call('run_modify', { script: SET_COMMENTS, dry_run: true, diff });
      if (reply.json.status !== 'ok') throw new Error(reply.text);
    });
  const [withDiff = 0, plain = 0] = await sideBySide(9, preview(true), preview(false));
  return [
    {
      feature: 'A dry run on every wall, with values before and after',
      via: 'MCP',
      ours: withDiff,
      unit: 'ms',
      baseline: plain,
      baselineName: 'without them',
    },
  ];
};

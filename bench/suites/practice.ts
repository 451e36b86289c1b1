import { existsSync, rmSync } from 'node:fs';
import { sampleBuilding } from '../../scripts/sample-building/building.ts';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { startPractice } from '../../test/support/practice.ts';
import { type Figure, median, peakMemory, sideBySide, time } from '../measure.ts';
import { rawMcp } from '../processes.ts';

const DOORS_WITHOUT_MARK = `
doors = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType()
result = [door.Id for door in doors if not door.get_Parameter(DB.BuiltInParameter.ALL_MODEL_MARK).AsString()]`;

const SCAN = `
elements = DB.FilteredElementCollector(doc).WhereElementIsNotElementType()
result = sum(1 for element in elements for parameter in element.Parameters if parameter.AsValueString())`;

const BULK_EDIT = `
t = DB.Transaction(doc, 'Mark everything')
t.Start()
for number, element in enumerate(DB.FilteredElementCollector(doc).WhereElementIsNotElementType()):
    mark = element.get_Parameter(DB.BuiltInParameter.ALL_MODEL_MARK)
    if mark: mark.Set('M-%d' % number)
t.Commit()`;

export const measure = async (sandbox): Promise<Figure[]> => {
  const duplex = packagePath('..', 'shared', 'models', 'duplex.ifc');
  const [name, models] = existsSync(duplex) ? ['duplex.ifc', [duplex]] : ['the sample', []];
  return [
    ...(await startUp(sandbox, name, models)),
    await warmQuery(sandbox, name, models),
    ...(process.platform === 'linux' ? [await longSession(sandbox, models)] : []),
    ...(await scaling(sandbox)),
  ];
};

const timeStart = async (sandbox, models: string[]) => {
  const started = performance.now();
  const host = await startPractice(sandbox, { models, policy: 'auto' });
  return { host, ms: performance.now() - started };
};

const startUp = async (sandbox, name: string, models: string[]): Promise<Figure[]> => {
  const ready = async () => {
    const { host, ms } = await timeStart(sandbox, models);
    await host.stop();
    return ms;
  };
  const firstEver = () => {
    rmSync(packagePath('dist', 'cache'), { recursive: true, force: true });
    return ready();
  };
  const bare = () => time(() => sandbox.node(['-e', "require('pyodide').loadPyodide()"], { cwd: packagePath() }).ended);
  const [first, later, baseline] = await sideBySide(3, firstEver, ready, bare);
  const common = { via: 'CLI', unit: 'ms', baseline, baselineName: 'bare Pyodide' } as const;
  return [
    { feature: `Practice host ready on ${name}`, ours: later, ...common, limit: 0.5 },
    { feature: 'The same, the first time after installing', ours: first, ...common, limit: 1.5 },
  ];
};

const warmQuery = async (sandbox, name: string, models: string[]): Promise<Figure> => {
  const { host } = await timeStart(sandbox, models);
  const server = rawMcp(sandbox, [cliPath(), 'mcp', '--revit=practice']);
  await server.ready;
  const [ours, baseline] = await sideBySide(
    101,
    () => time(() => server.call('run_query', { script: DOORS_WITHOUT_MARK })),
    () => time(() => server.call('get_context')),
  );
  await Promise.all([server.close(), host.stop()]);
  return {
    feature: `Doors without a Mark in ${name}`,
    via: 'MCP',
    ours,
    unit: 'ms',
    baseline,
    baselineName: '`get_context`',
    limit: 10,
  };
};

const longSession = async (sandbox, models: string[]): Promise<Figure> => {
  const { host } = await timeStart(sandbox, models);
  const peakAfter = async (runs: number) => {
    for (let run = 0; run < runs; run++) await host.query(DOORS_WITHOUT_MARK);
    return peakMemory(host.pid);
  };
  const baseline = await peakAfter(200);
  const ours = await peakAfter(800);
  await host.stop();
  return {
    feature: 'Peak memory of a practice host after 1,000 runs',
    via: 'pipe',
    ours,
    unit: 'MB',
    baseline,
    baselineName: 'after 200',
    limit: 1.1,
  };
};

const scaling = async (sandbox): Promise<Figure[]> => {
  const costs = [];
  for (const size of [5000, 50_000]) {
    const { host, ms } = await timeStart(sandbox, [sandbox.write(`${size}.ifc`, sampleBuilding(size))]);
    const scan = await time(() => host.query(SCAN));
    const edits = [];
    for (let round = 0; round < 3; round++) edits.push(await time(() => host.query(BULK_EDIT, { mode: 'dry_run' })));
    costs.push({
      times: [ms, scan, median(edits)],
      memory: process.platform === 'linux' ? peakMemory(host.pid) : Number.NaN,
    });
    await host.stop();
  }
  const [small, large] = costs;
  return [
    ...['Loading', 'Reading every parameter of', 'A rolled-back edit of'].map(
      (work, index): Figure => ({
        feature: `${work} 50,000 elements`,
        ...{
          via: 'pipe',
          ours: large.times[index],
          unit: 'ms',
          baseline: small.times[index],
          baselineName: '5,000',
          limit: 12,
        },
      }),
    ),
    {
      feature: 'Peak memory of all three',
      via: 'pipe',
      ours: large.memory,
      unit: 'MB',
      baseline: 1500,
      baselineName: 'budget',
      limit: 1,
    },
  ];
};

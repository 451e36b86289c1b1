// The change record: its cost inside the engine, and finding an element. With IRONPYTHON set, as for
// `npm run test:ironpython`, the engines are real.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { cliPath } from '../../src/platform/paths.ts';
import { framedHost, ironPythons } from '../../test/frame/support.ts';
import { createSandbox } from '../../test/support/sandbox.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide } from '../measure.ts';
import { rawMcp, timeCommand } from '../processes.ts';

const FIRST_ID = 600_000;
const RUNS = 20_000;

// A model of doors in which `Set` only stores its value, and a commit reports every door.
const freeSets = (edits: number): string => `import revit
doc.elements = dict((${FIRST_ID} + n, {"Mark": "D-%d" % n, "Comments": ""}) for n in range(${edits}))
def store(self, value):
    self.doc.elements[self.number]["Mark"] = value
def commit(name):
    doc.open = None
    app.DocumentChanged.fire(revit.ChangedEvent(doc, name, {"added": [], "modified": list(doc.elements), "deleted": []}))
revit.Parameter.Set, doc.commit = store, commit`;

const RENUMBER = `t = DB.Transaction(doc, "Renumber")
t.Start()
for number in list(doc.elements):
    doc.GetElement(DB.ElementId(number)).LookupParameter("Mark").Set("%s-%d" % (inputs["round"], number))
t.Commit()`;

const recording = async (sandbox, { name, ...options }): Promise<Figure[]> => {
  const host = await framedHost(sandbox, options);
  let round = 0;
  const timed = async (send) => {
    const { error } = await send({ mode: 'modify', inputs: { round: `R${++round}` } });
    if (error) throw new Error(error.message);
    return host.events('finished').at(-1).script_ms;
  };
  const figures: Figure[] = [];
  for (const edits of [5000, 50_000]) {
    await host.plain(freeSets(edits));
    const recorded = async () => {
      const file = path.join(sandbox.root, `record-${host.pid}-${round}.json`);
      const features = { record: { file, output_file: '', timeout_s: 300, is_thorough: false } };
      const ms = await timed((params) => host.run(RENUMBER, { ...params, features }));
      if (JSON.parse(readFileSync(file, 'utf8')).elements.at(-1).length !== 16)
        throw new Error('No value was recorded');
      return ms;
    };
    const [ours, baseline] = await sideBySide(edits > 5000 ? 3 : 7, recorded, () =>
      timed((params) => host.plain(RENUMBER, params)),
    );
    const feature = `Recording ${edits.toLocaleString('en-US')} edits on ${name}, runner ${options.generation}`;
    figures.push({ feature, via: 'pipe', ours, unit: 'ms', baseline, baselineName: 'the plain script', limit: 8 });
  }
  await host.stop();
  return figures;
};

/** Every run is a change that was really sent. One element is in the oldest alone, and one in all the others. */
const finding = async (sandbox): Promise<Figure[]> => {
  const host = await startScriptedHost(sandbox, { generation: 'K', instant: true });
  const server = rawMcp(sandbox, [cliPath(), 'mcp']);
  await server.ready;
  await server.call('get_context', {});
  await server.call('run_modify', { script: 'pass', inputs: { host: { changes: { modified: [412903] } } } });
  for (let run = 1; run < RUNS; run++) await server.call('run_modify', { script: `run = ${run}` });
  await Promise.all([server.close(), host.stop()]);
  if ((await sandbox.run(['agent', 'runs', '--element=412903', '--json'])).json.length !== 1)
    throw new Error('It was not found');
  const commands = [['--element=412903'], ['--element=412877'], []];
  const [oldest, many, baseline] = await sideBySide(
    11,
    ...commands.map((flags) => () => timeCommand(sandbox, ['agent', 'runs', ...flags])),
  );
  const common = { via: 'CLI', unit: 'ms', baseline, baselineName: '`agent runs`', limit: 1.5 } as const;
  return [
    { ...common, feature: 'Finding an element in the oldest of 20,000 runs', ours: oldest },
    { ...common, feature: 'Finding an element that 20,000 runs changed', ours: many },
  ];
};

export const measure = async (sandbox): Promise<Figure[]> => {
  const real = ironPythons(process.env.IRONPYTHON);
  const figures: Figure[] = [];
  for (const engine of real.length > 0 ? real : [{ name: 'CPython' }])
    for (const generation of ['R', 'K']) figures.push(...(await recording(sandbox, { ...engine, generation })));
  const second = createSandbox();
  sandbox.onDispose(second.dispose);
  return [...figures, ...(await finding(second))];
};

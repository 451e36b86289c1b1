// The change record: its cost inside the engine, and finding an element. With IRONPYTHON set, as for
// `npm run test:ironpython`, the engines are real.
import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { framedHost, ironPythons, setMark } from '../../test/frame/support.ts';
import { createSandbox } from '../../test/support/sandbox.ts';
import { startScriptedHost } from '../../test/support/scripted-host.ts';
import { type Figure, sideBySide } from '../measure.ts';
import { timeCommand } from '../processes.ts';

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

/** Two changes are really sent, and what the second stored is copied under new ids, all on one day. */
const finding = async (sandbox): Promise<Figure[]> => {
  const host = await startScriptedHost(sandbox, { generation: 'K' });
  const send = async (script) =>
    (await sandbox.run(['agent', 'run', '-', '--mode=modify'], { input: script })).json.request_id;
  await send(setMark('Oldest').replace('412877', '412903'));
  const id = await send(setMark('Copied'));
  await host.stop();
  // With only the oldest two runs' folders there, `agent runs` would read the whole journal to place them.
  rmSync(host.runsDir, { recursive: true });
  const [day] = readdirSync(path.join(sandbox.home, 'journal/v1/data'));
  const data = (name) => path.join(sandbox.home, 'journal/v1/data', day, name);
  const ids = Array.from({ length: RUNS - 2 }, (_, run) => `req-${run.toString(16).padStart(12, '0')}`);
  for (const file of [path.join(sandbox.home, 'journal/v1', `${day}.jsonl`), data('elements.txt')]) {
    const lines = readFileSync(file, 'utf8')
      .match(new RegExp(`\n.*${id}.*`, 'g'))
      .join('');
    appendFileSync(file, `${ids.map((copy) => lines.replaceAll(id, copy)).join('')}\n`);
  }
  for (const copy of ids) copyFileSync(data(`${id}.changes.json`), data(`${copy}.changes.json`));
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
  const real = ironPythons(process.env.VITEST_IRONPYTHON);
  const figures: Figure[] = [];
  for (const engine of real.length > 0 ? real : [{ name: 'CPython' }])
    for (const generation of ['R', 'K']) figures.push(...(await recording(sandbox, { ...engine, generation })));
  const second = createSandbox();
  sandbox.onDispose(second.dispose);
  return [...figures, ...(await finding(second))];
};

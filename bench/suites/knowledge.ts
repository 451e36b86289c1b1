// `npm run bench knowledge -- --clone=<folder>` measures a real pyRevit clone. Without it, one of the same size is made up.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { writeClone } from '../../test/knowledge/clone.ts';
import { connectMcp } from '../../test/support/mcp.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide, time } from '../measure.ts';

// Rebuilt from pyRevit's source for its 15 tools; its server cannot run here.
const PYREVIT_CHARACTERS = 23_300;

const WORDS =
  `element sheet view level wall parameter value category family type name output room grid link area phase revision
  schedule workset filter style pattern material text tag model project shared global document select create delete update
  load file path config window button icon color point line curve solid unit length angle scope template title block number
  print export import history group option design dimension section plan legend door floor roof stair pipe duct system`.split(
    /\s+/,
  );

const QUERIES = {
  'by name': ['get_name', 'forms.alert', 'query.get_sheets', 'script.get_output'],
  'by words': WORDS.map((word, index) => `${word} ${WORDS[index >> 1]}`),
  'a near miss': ['get_nmae', 'query.get_sheet_list', 'get_all_wals', 'craete_sheet'],
  'a module': ['pyrevit.revit.db.query', 'pyrevit.forms', 'pyrevit.script'],
};

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const given = process.argv.find((word) => word.startsWith('--clone='))?.slice('--clone='.length);
  const env = { PYREVIT_TUI_CLONE: given ? path.resolve(given) : writeClone(sandbox, madeUpLibrary()) };
  const library = given ? 'real clone' : 'made-up clone';
  return [
    ...(await contextCost(sandbox)),
    ...(await warm(sandbox, env, library)),
    ...(await first(sandbox, env, library)),
  ];
};

const contextCost = async (sandbox: Sandbox): Promise<Figure[]> => {
  const figures: Figure[] = [];
  for (const [toolsets, budget] of [
    ['core', 11_500],
    ['core,code,hosts,workflows', 18_000],
  ] as const) {
    const { client, close } = await connectMcp(sandbox, { args: [`--toolsets=${toolsets}`] });
    const { tools } = await client.listTools();
    figures.push({
      feature: `tools/list and instructions, ${tools.length} tools (${toolsets})`,
      via: 'MCP',
      ours: JSON.stringify({ tools, instructions: client.getInstructions() }).length,
      unit: 'chars',
      baseline: PYREVIT_CHARACTERS,
      baselineName: "pyRevit's 15 tools (estimate)",
      limit: Math.floor((budget / PYREVIT_CHARACTERS) * 1000) / 1000,
    });
    await close();
  }
  return figures;
};

const warm = async (sandbox: Sandbox, env: object, library: string): Promise<Figure[]> => {
  const { call, close } = await connectMcp(sandbox, { env });
  const lookUps = Object.values(QUERIES).map((queries) => {
    let turn = 0;
    return () => time(() => call('lookup_pyrevit_api', { query: queries[turn++ % queries.length] }));
  });
  const [baseline = 0, ...times] = await sideBySide(
    WORDS.length - 1,
    () => time(() => call('list_skills')),
    ...lookUps,
  );
  await close();
  return Object.keys(QUERIES).map((kind, index) => ({
    feature: `Warm library look-up, ${kind} (${library})`,
    via: 'MCP',
    ours: times[index] ?? 0,
    unit: 'ms',
    baseline,
    baselineName: 'list_skills',
    limit: 3,
  }));
};

const first = async (sandbox: Sandbox, env: object, library: string): Promise<Figure[]> => {
  const session = async (): Promise<{ startUp: number; lookUp: number; byWords: number }> => {
    const started = performance.now();
    // The old era has no probe, which would start the server twice.
    const { client, call, close } = await connectMcp(sandbox, { env, era: 'legacy' });
    await client.listTools();
    const startUp = performance.now() - started;
    const lookUp = await time(() => call('lookup_pyrevit_api', { query: 'get_name' }));
    const byWords = await time(() => call('lookup_pyrevit_api', { query: 'sheet view' }));
    await close();
    return { startUp, lookUp, byWords };
  };
  let last = await session();
  const [cached = 0, byWords = 0, baseline = 0] = await sideBySide(
    9,
    async () => {
      last = await session();
      return last.lookUp;
    },
    async () => last.byWords,
    async () => last.startUp,
  );
  rmSync(path.join(sandbox.home, 'cache'), { recursive: true });
  const shared = { via: 'MCP', unit: 'ms', baseline, baselineName: 'its own start-up' } as const;
  return [
    { ...shared, feature: `A new server's first look-up, index on disk (${library})`, ours: cached, limit: 1 },
    { ...shared, feature: `Its first look-up by words, after that (${library})`, ours: byWords, limit: 1 },
    {
      ...shared,
      feature: `The first look-up ever, which builds the index (${library})`,
      ours: (await session()).lookUp,
    },
  ];
};

/** As many files, names and characters as pyRevit's library has. */
const madeUpLibrary = (): Record<string, string> => {
  const word = (index: number): string => WORDS[Math.floor(index) % 15] ?? '';
  const define = (
    index: number,
    name = `${index % 3 ? 'get' : 'create'}_${word(index)}_${word(index / 15)}_${word(index / 225)}`,
  ): string =>
    `def ${name}(${word(index + 1)}, doc=None):\n    """Return the ${word(index)} of a ${word(index / 7)}.\n\n` +
    `${`    Its ${word(index / 3)} is read from the document.\n`.repeat(4)}    """\n${'    found = [each.Id for each in doc.Items if each]\n'.repeat(9)}`;
  const module = (start: number, count: number, ...named: string[]): string =>
    Array.from({ length: count }, (_, index) => define(start + index, named[index])).join('\n');
  return {
    ...Object.fromEntries(
      Array.from({ length: 180 }, (_, index) => [
        `pyrevit/part${index % 20}/module${index}.py`,
        module(index * 10, 10),
      ]),
    ),
    'pyrevit/revit/db/query.py': module(2000, 160, 'get_name', 'get_sheets', 'get_elements_by_categories'),
    'pyrevit/forms/__init__.py': module(2200, 90, 'alert'),
    'pyrevit/script.py': module(2300, 50, 'get_output'),
  };
};

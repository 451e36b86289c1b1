// What ten common jobs cost an agent that follows our skills and makes no mistake, each from a new chat: its calls, and the
// characters that it writes and reads. The baseline is the same chat with a second host's own replies, as a relay passes them on.
import { readFileSync } from 'node:fs';
import { sampleBuilding } from '../../scripts/sample-building/building.ts';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { startPractice } from '../../test/support/practice.ts';
import type { Figure } from '../measure.ts';
import { rawMcp } from '../processes.ts';

type Call = [tool: string, input?: Record<string, unknown>];

/** The snippet under a heading of a skill, with the inputs that its first line gives. */
const recipe = (skill: string, heading: string) => {
  const section = readFileSync(packagePath('skills', skill, 'SKILL.md'), 'utf8').split(`\n## ${heading}\n`)[1];
  const [, script] = section.match(/```python\n(.*?)```/s);
  return { script: script.replace(/^#.*\n/, ''), inputs: JSON.parse(script.match(/^#.*inputs: (.*)/)?.[1] ?? '{}') };
};

const skill = (name: string): Call => ['get_skill', { name }];
const read = (run): Call => ['run_query', run];
const change = (run): Call[] => [
  ['run_modify', { ...run, dry_run: true, diff: true }],
  ['run_modify', run],
];
const LOOK: Call = ['capture_view', { width: 320 }];

const JOBS: Record<string, Call[]> = {
  'Count doors by level': [read(recipe('revit-scripting', 'Contract'))],
  'Find empty and duplicate Marks': [skill('model-data'), read(recipe('model-data', 'Empty and duplicate values'))],
  'Renumber the doors': [skill('model-data'), ...change(recipe('model-data', 'Bulk edit'))],
  'Colour walls by type': [skill('views'), ...change(recipe('views', 'Colour by value')), LOOK],
  'Take off room areas': [skill('model-data'), read(recipe('model-data', 'Take-off'))],
  "Check the model's health": [skill('model-data'), read(recipe('model-data', 'Health'))],
  'Put a plan on a sheet': [
    skill('views'),
    read(recipe('views', 'Views that are on no sheet')),
    ...change(recipe('views', 'A plan on a new sheet')),
    LOOK,
  ],
  'Build a pavilion': [
    skill('modeling'),
    ...change(recipe('modeling', 'A level, a grid, walls, a floor and a room')),
    LOOK,
  ],
  'Move, retype and delete walls': [skill('modeling'), ...change(recipe('modeling', 'Move, retype, delete')), LOOK],
  'Make a door schedule': [skill('views'), ...change(recipe('views', 'A schedule'))],
};

/** Pictures are not counted. Undefined for a call that no host answers. */
const hostReply = async (host, [tool, input = {}]: Call) => {
  if (tool === 'get_skill') return undefined;
  const mode = tool === 'run_query' ? 'query' : input.dry_run ? 'dry_run' : 'modify';
  const method = { get_context: 'get_context', capture_view: 'capture' }[tool] ?? 'run';
  const { image_base64, ...reply } = await host.call(method, { ...input, ...(method === 'run' && { mode }) });
  return JSON.stringify(reply);
};

export const measure = async (sandbox): Promise<Figure[]> => {
  const options = { models: [sandbox.write('building.ifc', sampleBuilding(2000))], policy: 'auto' };
  const [ours, theirs] = [await startPractice(sandbox, options), await startPractice(sandbox, options)];
  const figures: Figure[] = [];
  for (const [job, steps] of Object.entries(JOBS)) {
    const server = rawMcp(sandbox, [cliPath(), 'mcp', `--revit=${ours.pid}`]);
    await server.ready;
    const calls: Call[] = [['get_context'], skill('revit-scripting'), ...steps];
    let [total, baseline] = [0, 0];
    for (const call of calls) {
      const { text } = (await server.call(...call)).content.find(({ type }) => type === 'text');
      if (call[0].startsWith('run_') && JSON.parse(text).status !== 'ok') throw new Error(`${job}: ${text}`);
      const written = JSON.stringify(call).length;
      total += written + text.length;
      baseline += written + ((await hostReply(theirs, call)) ?? text).length;
    }
    await server.close();
    const feature = `${job}, in ${calls.length} calls`;
    figures.push({ feature, via: 'MCP', ours: total, unit: 'chars', baseline, baselineName: "the host's own replies" });
  }
  return figures;
};

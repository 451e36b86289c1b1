// What we assume of `run`. The scripts are valid in Python 2.7 and 3.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unframe } from '../../frame/unframe.ts';
import { unpackResponse } from '../../frame/unpack.ts';
import { readIfPresent } from '../../platform/files.ts';
import { isJsonObject, parsePythonJson } from '../../platform/json.ts';
import { resultValue } from '../../records/run-result.ts';
import { assume, needsEngine, needsOwnModel, type Probe, succeeded, tryRun } from './probe.ts';

const SPILL_LENGTH = 300_000;

const ADD_LEVEL = `t = DB.Transaction(doc, 'Self-test')
t.Start()
level = DB.Level.Create(doc, 987.0)
t.Commit()
result = level.Id
`;

// No ElementId is made from the number, since the way to do that differs between Revit's years.
const IS_GONE = `levels = DB.FilteredElementCollector(doc).OfClass(DB.Level)
result = not any(str(level.Id) == str(inputs['id']) for level in levels)
`;

const echo = (name: string, value: unknown, more: Pick<Probe, 'skip'> & { engine?: string } = {}): Probe => ({
  name: `run: ${name}`,
  tool: 'run_query',
  skip: more.skip,
  attempt: async (bench): Promise<void> => {
    const run = await tryRun(bench, { script: 'result = inputs\n', inputs: { value }, engine: more.engine });
    assume(isDeepStrictEqual(succeeded(run).result, { value }), 'the input back, unchanged');
  },
});

const onEngine = (engine: 'ironpython' | 'cpython'): Probe =>
  echo(
    `the ${engine} engine`,
    { list: [1, 2.5, true, null], text: 'plain' },
    {
      engine,
      skip: needsEngine(engine),
    },
  );

export const RUN_PROBES: Probe[] = [
  {
    name: 'run: a query, its output and its record',
    tool: 'run_query',
    attempt: async (bench): Promise<void> => {
      const script = "print('self-test')\nresult = 6 * 7\n";
      const run = succeeded(await tryRun(bench, { script }));
      assume(run.result === 42 && run.output.trim() === 'self-test', 'the result and the printed text');
      assume(run.decision === (bench.context.document ? 'rolled_back' : 'no_document'), 'a query to be rolled back');
      const folder = path.join(bench.target.host.runsFolder, path.basename(run.run_dir ?? ''));
      const recorded = (file: string): string => readIfPresent(path.join(folder, file)) ?? '';
      assume(
        folder.endsWith(`-${run.run_id}`) && unframe(recorded('script.py'), {}).script.startsWith(script),
        'the script in a folder named after the run, beside the instance file',
      );
      const [request, response] = ['request.json', 'response.json'].map((file) =>
        parsePythonJson(recorded(file) || 'null'),
      );
      assume(isJsonObject(request) && request.mode === 'query', 'the mode in request.json');
      assume(
        isJsonObject(response) && unpackResponse(response).result === 42,
        'response.json to be written before the reply',
      );
    },
  },
  onEngine('ironpython'),
  onEngine('cpython'),
  echo('text that is not ASCII', 'Türen, двери, 门'),
  echo('times', ['2026-01-02T03:04:05+02:00', '2026-01-02T03:04:05.100Z']),
  echo('64-bit ids', [2_147_488_877, -2_000_011, 9_007_199_254_740_993n]),
  {
    name: 'run: a failing script',
    tool: 'run_query',
    attempt: async (bench): Promise<void> => {
      const { status, error } = await tryRun(bench, { script: "x = 1\nraise ValueError('self-test')\n" });
      assume(
        status === 'error' && error?.type === 'ValueError',
        "status error, with the exception's class as its type",
      );
      assume(
        error?.traceback?.includes('File "<agent-script>", line 2'),
        'the failing line of <agent-script> in the traceback',
      );
    },
  },
  {
    name: 'run: a large result with NaN',
    tool: 'run_query',
    attempt: async (bench): Promise<void> => {
      const run = succeeded(await tryRun(bench, { script: `result = ['x' * ${SPILL_LENGTH}, float('nan')]\n` }));
      assume(run.result_truncated, 'the result to be moved to result.json');
      assume(isDeepStrictEqual(resultValue(run), ['x'.repeat(SPILL_LENGTH), 'NaN']), 'the whole result in result.json');
    },
  },
  {
    name: 'run: a dry run that changes nothing',
    tool: 'run_modify',
    skip: needsOwnModel,
    attempt: async (bench): Promise<void> => {
      const run = succeeded(await tryRun(bench, { script: 'result = None\n', mode: 'dry_run' }));
      assume(run.decision === 'no_changes', 'the decision no_changes');
    },
  },
  {
    name: 'run: a dry run that adds a level is rolled back',
    tool: 'run_modify',
    skip: needsOwnModel,
    attempt: async (bench): Promise<void> => {
      const run = succeeded(await tryRun(bench, { script: ADD_LEVEL, mode: 'dry_run' }));
      assume(run.decision === 'rolled_back', 'the decision rolled_back. Look for a new level at 987 ft before saving');
      assume(
        run.changes?.added.some(({ id }) => id === run.result),
        "the level's id among the added elements",
      );
      const check = succeeded(await tryRun(bench, { script: IS_GONE, inputs: { id: run.result } }));
      assume(check.result === true, 'the level to be gone. Delete the new level at 987 ft before saving');
    },
  },
];

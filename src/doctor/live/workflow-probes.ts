// The features of the script frame: script sessions, diffs, ribbon commands and batches.
import { isDeepStrictEqual } from 'node:util';
import { reportedChanges } from '../../changes/reported.ts';
import { homePath } from '../../platform/paths.ts';
import { clearSessions, listSessions, withSession } from '../../workflows/sessions.ts';
import { withDiff, wrap } from '../../workflows/wrap.ts';
import { assume, needsEngine, needsModel, needsOwnModel, type Probe, succeeded, tryRun } from './probe.ts';

const MARK = 'pyrevit-tui self-test';
const PROJECT_NAME = 'doc.ProjectInformation.get_Parameter(DB.BuiltInParameter.PROJECT_NAME)';

const RENAME_PROJECT = `t = DB.Transaction(doc, 'Self-test')
t.Start()
${PROJECT_NAME}.Set('${MARK}')
t.Commit()
`;

const COUNT_RUNS = "state['runs'] = state.get('runs', 0) + 1\nresult = state['runs']\n";

const COMMAND = `from pyrevit import forms, script
script.get_output().print_md('self-test')
forms.alert('self-test')
__result__ = [__commandname__, inputs['count']]
`;

const session = (engine: 'ironpython' | 'cpython'): Probe => ({
  name: `a script session on ${engine}`,
  tool: 'run_query',
  skip: needsEngine(engine),
  attempt: async (bench): Promise<void> => {
    const name = `self-test-${process.pid}`;
    try {
      for (const runs of [1, 2]) {
        const run = await tryRun(bench, { script: COUNT_RUNS, engine }, (plain) => withSession(plain, name));
        assume(succeeded(run).result === runs, 'the state to be kept from one run to the next');
      }
    } finally {
      if (listSessions().some((each) => each.name === name)) clearSessions([name]);
    }
  },
});

export const WORKFLOW_PROBES: Probe[] = [
  session('ironpython'),
  session('cpython'),
  {
    name: 'values before and after a dry run',
    tool: 'run_modify',
    skip: needsOwnModel,
    attempt: async (bench): Promise<void> => {
      const run = await tryRun(bench, { script: RENAME_PROJECT, mode: 'dry_run' }, withDiff);
      const check = succeeded(await tryRun(bench, { script: `result = ${PROJECT_NAME}.AsString() != '${MARK}'\n` }));
      assume(check.result === true, "the project's name to be as it was. Undo the change in Revit before saving");
      const values = reportedChanges(succeeded(run))?.elements.flatMap((element) => element.values);
      assume(
        values?.some(({ before, after }) => after === MARK && before !== MARK),
        'the changed value in the diff',
      );
      assume(run.changes?.modified_count, 'the change to be counted');
    },
  },
  {
    name: "a ribbon command, with stand-ins for pyRevit's output and forms",
    tool: 'run_command',
    attempt: async (bench): Promise<void> => {
      const command = {
        script: homePath('self-test.py'),
        paths: [],
        declared: { count: 'integer' },
        has_result: false,
        builtins: { __commandname__: MARK },
      };
      const trial = { script: COMMAND, inputs: { count: 3 }, engine: 'ironpython' };
      const run = succeeded(await tryRun(bench, trial, (plain) => wrap(plain, 'command', command)));
      assume(isDeepStrictEqual(run.result, [MARK, 3]), "the command's name and input in its result");
      assume(run.output.includes('self-test') && run.dialogs.length === 0, 'its output as text, and no dialog');
    },
  },
  {
    name: 'one model of a batch: the open one',
    tool: 'batch_run',
    skip: (bench): string | false =>
      needsModel(bench) || (!bench.context.document?.path && 'the model was never saved'),
    attempt: async (bench): Promise<void> => {
      const model = bench.context.document?.path;
      const trial = { script: 'result = doc.IsValidObject and uidoc is None\n' };
      const run = succeeded(await tryRun(bench, trial, (plain) => wrap(plain, 'model', model)));
      assume(run.result === true && run.extras?.already_open === true, 'the open model to be used, and left open');
    },
  },
];

// A wrapped run sends fixed Python of ours as its script. The user's source and all else travel in `inputs`.
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Run } from '../requests/job.ts';
import { compilable, fixedPython, narrowHandlers } from './python-text.ts';

/** Each feature's Python files, in the order in which the features start. The diff ends with a rollback, so it is last. */
const PARTS = {
  session: ['session'],
  model: ['model'],
  command: ['output', 'prompts', 'forms', 'command'],
  diff: ['snapshot', 'changes', 'diff'],
};

const HOST_TIMEOUT_S = 300;

/** Adds a feature, with the data that its Python reads, to a plain run or to one that is wrapped already. */
export const wrap = (run: Run, feature: keyof typeof PARTS, data: unknown): Run => {
  const { script, inputs = {} } = run;
  const job: JsonObject = run.wraps ? { ...inputs } : { source: narrowHandlers(compilable(script)), inputs };
  job[feature] = data;
  const parts = Object.entries(PARTS).flatMap(([name, files]) => (name in job ? files : []));
  return { ...run, script: wrapperOf(parts), inputs: job, wraps: run.wraps ?? { script, inputs } };
};

/** Makes a dry run report values before and after. */
export const withDiff = (run: Run): Run => {
  if (run.mode !== 'dry_run') {
    throw new Failure(
      'invalid_params',
      'Nothing was sent. Only a dry run has a diff: add dry_run, or --mode=dry_run to agent run.',
    );
  }
  return wrap(run, 'diff', { timeout_s: run.timeoutS ?? HOST_TIMEOUT_S });
};

const wrappers = new Map<string, string>();

/** Compiled under a name of its own, so that its frames can be told from the script's and its globals are its own. */
const wrapperOf = (parts: string[]): string => {
  const key = parts.join();
  const text =
    wrappers.get(key) ??
    [
      '# The wrapper of pyrevit-tui. The script that it runs is inputs["source"].',
      '_wrapper = {"__name__": "pyrevit_tui"}',
      `exec(compile(r'''${fixedPython(['values', 'core', ...parts])}''', "<pyrevit-tui>", "exec"), _wrapper)`,
      'result = _wrapper["main"](globals())',
    ].join('\n');
  wrappers.set(key, text);
  return text;
};

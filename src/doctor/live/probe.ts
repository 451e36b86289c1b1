import type * as z from 'zod';
import type { JsonObject } from '../../platform/json.ts';
import { type RunResponse, readRunResponse } from '../../records/run-response.ts';
import type { Caller, Run, Target } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import * as shapes from './shapes.ts';

/** What every probe gets. The target is bound to the model that was active at the start. */
export type Bench = { caller: Caller; target: Target; context: z.infer<typeof shapes.context> };

export type Probe = {
  name: string;
  /** The tool whose work it tries. Office policy allows and denies by this name. */
  tool: string;
  /** Why it cannot be tried here, if so. */
  skip?: (bench: Bench) => string | false | undefined;
  /** Throws a Mismatch when a reply is not as we assume. */
  attempt: (bench: Bench) => Promise<void>;
};

/** Its message goes into the report, so it holds our own words and never a value from the host. */
export class Mismatch extends Error {}

/** Found out on the way that it cannot be tried here. */
export class Skip extends Error {}

export const assume = (holds: unknown, assumption: string): void => {
  if (!holds) throw new Mismatch(`Expected ${assumption}.`);
};

export const conform = <T>(shape: z.ZodType<T>, reply: unknown): T => {
  const parsed = shape.safeParse(reply);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'reply'}: ${message}`);
  throw new Mismatch(problems.join('; '));
};

export const needsModel = ({ context }: Bench): string | false => !context.document && 'no model is open';

export const needsEngine =
  (engine: 'ironpython' | 'cpython') =>
  ({ context }: Bench): string | false =>
    !context.scripting.engines[engine].available && 'this host lacks that engine';

export const needsEditableModel = (bench: Bench): string | false =>
  needsModel(bench) || (bench.context.document?.is_read_only === true && 'the model is read-only');

/** A workshared model takes no dry runs. */
export const needsOwnModel = (bench: Bench): string | false => {
  const { is_workshared, is_family } = bench.context.document ?? {};
  return (
    needsEditableModel(bench) || ((is_workshared || is_family) === true && 'it needs a project that is not workshared')
  );
};

/** A query or a dry run: the type admits no change. */
export type Trial = Partial<Omit<Run, 'mode' | 'script'>> & { script: string; mode?: 'query' | 'dry_run' };

export const tryRun = async (
  { caller, target }: Bench,
  trial: Trial,
  wrapIn?: (run: Run) => Run,
): Promise<RunResponse> => {
  const run = {
    title: 'pyrevit-tui self-test',
    timeoutS: 60,
    access: 'fixed_script',
    ...trial,
    mode: trial.mode ?? 'query',
  } as const;
  return readRun((await perform(caller, { ...(wrapIn?.(run) ?? run), kind: 'run', at: target })).response);
};

const readRun = (response: JsonObject): RunResponse => {
  conform(shapes.run, response);
  return readRunResponse(response);
};

/** An error's type is a class name. Its message could quote the model, so the report points at the request instead. */
export const succeeded = (run: RunResponse): RunResponse => {
  assume(run.status === 'ok', `status ok, but it ended as ${asWord(run.status)} (${asWord(run.error?.type)})`);
  return run;
};

/** A status, type or version from the host, if it looks like nothing more. */
export const asWord = (value: unknown): string =>
  typeof value === 'string' && /^[\w.+-]{1,60}$/.test(value) ? value : '?';

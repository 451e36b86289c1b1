// Runs the Python half, in python/_toolsets, on the practice host's own interpreter and inside its guard.
import { readFileSync } from 'node:fs';
import { Failure } from '../../platform/errors.ts';
import { type JsonObject, parsePythonJson, stringifyJson } from '../../platform/json.ts';
import { packagePath } from '../../platform/paths.ts';
import { validate } from '../../platform/validate.ts';
import type { RunError } from '../guard/verdict.ts';
import { runParams } from '../methods/params.ts';
import { runScript } from '../server/run.ts';
import type { PracticeHost } from '../server/state.ts';
import type { Call } from './offer.ts';

/** A function of `_toolsets`, and its keyword arguments. */
export type Job = { action: string } & JsonObject;

const SCRIPT = 'import _toolsets\nresult = _toolsets.perform(globals(), **inputs)\n';
const LOAD_TIMEOUT_S = 10;
const WAITS_S = 3600;

/** For loading: it leaves no record, and nothing that it changes is kept. Hold the queue. */
export const runUnrecorded = async (host: PracticeHost, job: Job): Promise<unknown> => {
  const { key } = await host.session('find', undefined);
  try {
    const script = { ...common(), inputsJson: stringifyJson(job), timeout_s: LOAD_TIMEOUT_S };
    const { error, resultJson } = await host.session('execute', key, 'Load toolsets', script);
    if (error?.type === 'timeout') throw new Failure('timeout', `It took over ${LOAD_TIMEOUT_S} s to load.`);
    if (error) throw new Failure('toolset_error', `${error.type}: ${error.message}${placeOf(error)}`);
    return parsePythonJson(resultJson ?? 'null');
  } finally {
    await host.session('settle', undefined);
  }
};

/** A recorded run, which `practice undo` can take back. One that fails, or only claimed to read, is rolled back. */
export const runCall = async (
  call: Call,
  { title, changes }: { title: string; changes: boolean },
  job: Job,
): Promise<{ result: unknown; output: string }> => {
  // A call that is cancelled while it waits never starts.
  await inTurn(call, async () => {});
  const params = { ...common(), inputs: job, title, mode: changes ? 'modify' : 'query', start_timeout_s: WAITS_S };
  // The real host asks nobody, so approval is its client's job.
  const request = { ...validate(runParams, params, title), request_id: call.requestId, isApproved: true };
  const { error, result, result_path, ...response } = await runScript(call.host, request);
  const output = typeof response.output === 'string' ? response.output : '';
  if (error?.type === 'query_modified_model')
    throw new Failure(
      'tool_error',
      `[ROLLBACK] ${title} is marked read-only but changed the model, so that was undone.`,
    );
  if (error) {
    const cause = error.traceback?.replace(OWN_FRAMES, '').trimEnd() || `${error.type}: ${error.message}`;
    throw new Failure('tool_error', `[RUNTIME ERROR] ${cause}${output && `\nIt printed:\n${output}`}`);
  }
  return {
    result: typeof result_path === 'string' ? parsePythonJson(readFileSync(result_path, 'utf8')) : result,
    output,
  };
};

export const inTurn = <T>({ host, signal }: Call, work: () => Promise<T>): Promise<T> =>
  host.queue.take('answering a DevTools call', WAITS_S, () => {
    signal.throwIfAborted();
    return work();
  });

const OWN_FRAMES =
  /^ {2}File "(?:<agent-script>|[^"]*\/contextlib\.py|[^"]*[\\/]_toolsets[\\/][^"]*)".*\n(?: {4}.*\n)*/gm;

const common = (): { script: string; engine: string; workspace: string } => ({
  script: SCRIPT,
  engine: 'cpython',
  workspace: packagePath('src', 'practice', 'devtools', 'python'),
});

const placeOf = ({ traceback, message }: RunError): string => {
  const frames = traceback?.replace(OWN_FRAMES, '').matchAll(/File "(?:[^"]*[\\/])?([^"]+)", line (\d+)/g) ?? [];
  const [, file, line] = [...frames].at(-1) ?? [];
  return file && !message.includes(`line ${line})`) ? ` (${file}, line ${line})` : '';
};

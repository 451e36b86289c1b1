// Each host takes the next model when it is free. Every model is a request of its own, so others get their turn between.
import type { Host } from '../../pipe/instances.ts';
import { asFailure, Failure } from '../../platform/errors.ts';
import { isAlive } from '../../platform/processes.ts';
import type { Caller, Run } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import type { Result } from '../../requests/result.ts';
import { wrap } from '../wrap.ts';
import type { Row } from './ledger.ts';
import { stampOf } from './models.ts';

export type Work = {
  caller: Caller;
  run: Run;
  hosts: Host[];
  models: string[];
  isStopped: () => boolean;
  onRow: (row: Row, stamp: string | undefined) => void;
};

// Each try waits out `retry_seconds`. Somebody who works in that Revit holds it for longer than one.
const BUSY_TRIES = 4;
const MAX_TEXT = 4000;

/** Resolves when all are done, or with the reason why no host could go on. */
export const spread = async (work: Work): Promise<Failure | undefined> => {
  const waiting = work.models.toReversed();
  const working = new Set(work.hosts);
  let refusal: Failure | undefined;

  const serve = async (host: Host): Promise<void> => {
    let refusals = 0;
    while (working.has(host) && !work.isStopped()) {
      const model = waiting.pop();
      if (model === undefined) return;
      const stamp = stampOf(model);
      const row = stamp ? await runOne(work, host, model) : missing(model);
      if (!(row instanceof Failure)) {
        refusals = 0;
        // What was read from an open model says nothing of its file.
        work.onRow(row, row.already_open ? undefined : stamp);
        continue;
      }
      waiting.push(model);
      refusal = row;
      if (row.type !== 'revit_busy' || ++refusals >= BUSY_TRIES || !isAlive(host.tag)) working.delete(host);
    }
  };

  // A host that drops out hands its model back, perhaps after the others have finished.
  while (waiting.length > 0 && working.size > 0 && !work.isStopped()) {
    const stopOthers = (error: unknown): never => {
      working.clear();
      throw error;
    };
    const ends = await Promise.allSettled([...working].map((host) => serve(host).catch(stopOthers)));
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
  }
  return waiting.length > 0 ? refusal : undefined;
};

/** A Failure means that the model did not run, through no fault of its own. */
const runOne = async ({ caller, run }: Work, host: Host, model: string): Promise<Row | Failure> => {
  const title = `${run.title}: ${model.split(/[\\/]/).at(-1)}`;
  try {
    return rowOf(
      model,
      host,
      await perform(caller, { ...wrap({ ...run, title }, 'model', model), kind: 'run', at: { host, document: null } }),
    );
  } catch (error) {
    const failure = asFailure(error);
    const { type, message, details } = failure;
    if (details.outcome !== 'unknown') return failure;
    return { model, status: 'error', error: { type, message }, request_id: details.request_id };
  }
};

const rowOf = (model: string, host: Host, { run: answered, requestId }: Result): Row => {
  const { status = 'error', result, error, output, extras, ...run } = answered;
  const unclosed = Array.isArray(run.unclosed_documents) ? run.unclosed_documents : [];
  const warnings = [...run.warnings, ...unclosed.map((title) => `Still open in Revit: ${title}`)];
  return {
    model,
    status,
    result: status === 'ok' ? result : undefined,
    error: error && {
      type: error.type,
      message: error.message.slice(0, MAX_TEXT),
      traceback: error.traceback?.slice(0, MAX_TEXT) || undefined,
    },
    output: output.slice(0, MAX_TEXT) || undefined,
    already_open: extras?.already_open,
    warnings: warnings.length > 0 ? warnings : undefined,
    revit: host.version,
    pid: host.pid,
    request_id: requestId,
    elapsed_ms: run.elapsed_ms,
  };
};

const missing = (model: string): Row => ({
  model,
  status: 'error',
  error: { type: 'file_not_found', message: 'The file does not exist, or cannot be reached. Check the path.' },
});

// Where the script frame meets the road: what a run's attempt sends, and how its answer is read.
import { type Framing, frameRun } from '../frame/frame.ts';
import { installFrame } from '../frame/install.ts';
import { unpackResponse } from '../frame/unpack.ts';
import type { DocumentRef } from '../pipe/documents.ts';
import type { Host } from '../pipe/instances.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { trace } from '../platform/trace.ts';
import { withIdComment } from '../records/id-comment.ts';
import { readRunResponse } from '../records/run-response.ts';
import { readRollback } from '../records/run-rollback.ts';
import type { Entry } from './entry.ts';
import type { Caller, RunJob } from './job.ts';
import { offerPreviews, previewsAllowedIn } from './previews.ts';
import { withRecording } from './recording.ts';

// It counts as no attempt, so its record is never taken for the run's own.
const CHECK_ATTEMPT = 0;
const CHECK_TIMEOUT_S = 20;

/** The one place where the text that Revit runs is made. */
export const runParams = async (
  run: RunJob,
  entry: Entry,
  host: Host,
  document: DocumentRef | undefined,
): Promise<JsonObject> => {
  const { id, sent } = entry;
  const features = withRecording(run, entry, document);
  const { script, inputs, mode, title, engine, timeoutS, workspace, reason } = run;
  const previews = mode === 'dry_run' ? previewsAllowedIn(host) : undefined;
  const framing = { requestId: id, script, inputs, mode, features, workspace, document, previewsAllowedIn: previews };
  return {
    ...(await framed(framing, (sent?.attempt ?? 0) + 1)),
    title,
    engine,
    timeout_s: timeoutS,
    workspace,
    reason,
  };
};

const framed = async (run: Framing & { document?: DocumentRef }, attempt: number): Promise<JsonObject> => {
  // A key is enforced by the host, but it follows its document through Save As, into another file.
  const { script, inputs } = await frameRun(
    { ...run, document: run.document?.key && !run.document.path ? undefined : run.document },
    installFrame(),
  );
  return { script: withIdComment(script, run.requestId, attempt), inputs, mode: run.mode };
};

/** A host's answer or record, as the script alone would have left it. */
export const responseIn = ({ framed, wrapped }: Entry, raw: JsonObject): JsonObject =>
  framed || wrapped ? unpackResponse(raw, wrapped) : raw;

/** Throws if the frame kept the script from starting. */
export const throwIfRefused = (response: JsonObject, caller: Caller, host: Host): void => {
  if (response.status !== 'not_run') return;
  const { error, run_id, extras } = readRunResponse(response);
  const offer = error?.type === 'preview_unsafe' ? ` ${offerPreviews(caller, host, extras?.workshared)}` : '';
  const message = `${error?.message ?? 'The host refused it.'}${offer}`;
  throw new Failure(error?.type ?? 'not_run', message, { outcome: 'not_run', run_id });
};

/**
 * After a rollback in a workshared model, looks whether it held. `ask` sends a run while the turn is still ours. If
 * that fails, the response goes on saying that nobody has checked.
 */
export const withRollbackChecked = async (
  response: JsonObject,
  { requestId, engine }: { requestId: string; engine?: string },
  ask: (params: JsonObject, timeoutS: number) => Promise<JsonObject>,
): Promise<JsonObject> => {
  const { extras } = response;
  if (!isJsonObject(extras) || readRollback(extras)?.outcome !== 'unchecked') return response;
  try {
    const check = { requestId, script: 'pass', mode: 'query', features: { witness: requestId } };
    const params = { ...(await framed(check, CHECK_ATTEMPT)), engine, title: 'Check that the rollback held' };
    const answer = await ask({ ...params, timeout_s: CHECK_TIMEOUT_S }, CHECK_TIMEOUT_S);
    const seen = readRunResponse(unpackResponse(answer)).extras;
    return readRollback(seen) ? { ...response, extras: { ...extras, rollback: seen?.rollback } } : response;
  } catch (error) {
    trace('Checking a rollback', asFailure(error));
    return response;
  }
};

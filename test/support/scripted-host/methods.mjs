import { setTimeout as sleep } from 'node:timers/promises';
import { capture, readCapture } from './capture.mjs';
import { context } from './context.mjs';
import { inspect, readInspect, readShow, show } from './elements.mjs';
import { lookupApi } from './lookup.mjs';
import { busyMessage, onMainThread } from './main-thread.mjs';
import { optional, seconds } from './params.mjs';
import { recorderMethods } from './recorder.mjs';
import { executeRun, readRun, recordNotRun } from './run.mjs';
import { checkSession, sessionMethods, sessionStatus } from './sessions.mjs';
import { note, Refusal, revit, since } from './state.mjs';
import { reach, stopAt } from './steering.mjs';

export const notRunTypes = ['revit_busy', 'agent_disabled', 'document_changed', 'request_too_large'];

/** Gives the request's result, or throws a Refusal. */
export const dispatch = async (request) => {
  const { method, params, directive } = request;
  if (method !== 'ping') checkEnabled();
  if (Object.hasOwn(mainThreadMethods, method)) return queueForRevit(request);
  const immediate = { ping, lookup_api: lookupApi, ...(since('K') && { ...sessionMethods, ...recorderMethods }) };
  if (!Object.hasOwn(immediate, method)) throw new Refusal('method_not_found', `Unknown method '${method}'.`);
  refuseIfTold(directive);
  return steered(request, () => immediate[method](params));
};

const ping = () => ({
  ...{ pong: true, pid: process.pid, pipe: revit.pipe, revit_version: revit.year },
  ...(since('K') && { session: sessionStatus() }),
});

const readContext = (params) => ({ keep_changes: since('K') && optional(params, 'keep_changes', 'boolean', false) });

const mainThreadMethods = {
  run: [readRun, executeRun],
  get_context: [readContext, context],
  inspect_elements: [readInspect, inspect],
  show: [readShow, show],
  capture: [readCapture, capture],
};

const queueForRevit = async (request) => {
  const { method, params, directive } = request;
  const [read, perform] = mainThreadMethods[method];
  const startTimeoutS = seconds(params, 'start_timeout_s', 30);
  if (since('K')) for (const name of ['document', 'title', 'reason']) optional(params, name, 'string');
  const parsed = read(params);
  const work = async () => {
    checkEnabled();
    checkSession();
    const result = await (method === 'run'
      ? perform(parsed, request)
      : steered(request, () => perform(parsed, request)));
    const { since_last_call } = revit;
    if (!since('K') || !since_last_call || parsed.keep_changes) return result;
    revit.since_last_call = null;
    return { ...result, since_last_call };
  };
  try {
    checkSession();
    refuseIfTold(directive);
    note('queued', request);
    reach('queued', request);
    return await onMainThread(startTimeoutS, work);
  } catch (error) {
    if (method === 'run' && since('S') && notRunTypes.includes(error.type))
      error.data = recordNotRun(parsed, request, error);
    throw error;
  }
};

/** The parts of a directive that apply to methods other than `run`. */
const steered = async (request, perform) => {
  const { delay_ms, hold, result, dialogs, response } = request.directive;
  reach('after_start', request);
  if (delay_ms) await sleep(delay_ms);
  if (hold) await stopAt('hold', request);
  const value = { ...(result ?? perform()), dialogs, ...response };
  reach('after_commit', request);
  return value;
};

const checkEnabled = () => {
  if (since('D') && !revit.enabled) throw new Refusal('agent_disabled', 'The agent host has been switched off.');
};

const refuseIfTold = ({ refuse }) => {
  if (!refuse) return;
  const { type, message, ...data } = typeof refuse === 'string' ? { type: refuse } : refuse;
  throw new Refusal(type, message ?? (type === 'revit_busy' ? busyMessage() : undefined), data);
};

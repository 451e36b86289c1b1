// What the interfaces and features call to reach a pyRevit host.

import { discoverHosts } from '../pipe/instances.ts';
import { selectHost } from '../pipe/select.ts';
import { sha256 } from '../platform/digest.ts';
import { isJsonObject, type JsonObject, stringifyJson } from '../platform/json.ts';
import { hostCourier, type Target, usesMainThread } from './host-courier.ts';
import type { Access, Answer, Caller, Consent, Request } from './request.ts';
import { refuse, submit } from './road.ts';

/** A target, or the way to find one. A failure to find it is journaled like any other refusal. */
export type Aim = Target | (() => Promise<Target>);

export type Mode = 'query' | 'dry_run' | 'modify';

export type Run = {
  script: string;
  mode: Mode;
  title: string;
  inputs?: JsonObject;
  engine?: string;
  timeoutS?: number;
  workspace?: string;
  reason?: string;
  /** `script`, a free-form one, unless said otherwise. */
  access?: Access;
  runAgain?: boolean;
  consent?: Consent;
  recheck?: Request['recheck'];
  /** Keep the names of the inputs in our journal, but not their values. */
  privateInputs?: boolean;
  /** When `script` is a wrapper of ours whose result is an envelope (see `unwrapResponse`): what people are shown. */
  wraps?: { script: string; inputs?: JsonObject; session?: string };
  parentId?: string;
};

export type CallOptions = { title?: string; glance?: boolean };

/** Any method but `run`. */
export const callHost = (
  caller: Caller,
  aim: Aim,
  method: string,
  params: JsonObject = {},
  options: CallOptions = {},
): Promise<Answer> => {
  const { title = method, glance } = options;
  const request = { caller, access: 'read', method, title, glance, data: glance ? undefined : { params } } as const;
  return submitAimed(request, aim, (target) => ({
    // Older hosts have one connection, so there even a ping needs a turn.
    queued: usesMainThread(method) || (!target.host.later && !method.includes('session')),
    send: hostCourier(target, method, { ...params, client: caller.client }),
  }));
};

export const runScript = (caller: Caller, aim: Aim, run: Run): Promise<Answer> => {
  const { script, mode, title, inputs = {}, engine, timeoutS, workspace, reason, access = 'script' } = run;
  const params = { mode, title, engine, timeout_s: timeoutS, workspace, reason };
  const shown = run.wraps ?? { script, inputs };
  const kept = run.privateInputs ? { input_names: Object.keys(shown.inputs ?? {}) } : { inputs: shown.inputs };
  const data = { script: shown.script, params: { ...params, ...kept, session: run.wraps?.session } };
  const { consent, recheck, runAgain, parentId } = run;
  const wrapped = run.wraps && true;
  const request = {
    caller,
    access,
    method: 'run',
    title,
    mode,
    data,
    consent,
    recheck,
    runAgain,
    parentId,
    wrapped,
    timeoutS,
  };
  return submitAimed(request, aim, (target) => ({
    queued: true,
    repeatKey:
      mode === 'modify'
        ? hash([caller.client, target.host.tag, script, sortKeys(inputs), engine, workspace])
        : undefined,
    send: hostCourier(target, 'run', { script, inputs, ...params, client: caller.client }),
  }));
};

/** The host that `selector` names, with no regard to documents. */
export const aimAtHost =
  (selector: string | undefined): Aim =>
  async (): Promise<Target> => ({ host: selectHost(await discoverHosts(), selector) });

const submitAimed = async (
  request: Omit<Request, 'send'>,
  aim: Aim,
  route: (target: Target) => Pick<Request, 'queued' | 'repeatKey' | 'send'>,
): Promise<Answer> => {
  let target: Target;
  try {
    target = typeof aim === 'function' ? await aim() : aim;
  } catch (error) {
    return refuse(request, error);
  }
  return submit({ ...request, host: target.host, document: target.document, ...route(target) });
};

const hash = (value: unknown): string => sha256(stringifyJson(value)).slice(0, 32);

/** An agent that writes its call again may order the inputs differently. */
const sortKeys = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
};

// One method of the host for each command. They print its answer as pyRevit's own CLI does.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { readCapture } from '../../mcp/method-reply.ts';
import { writeAtomic } from '../../platform/atomic.ts';
import { asFailure, Failure } from '../../platform/errors.ts';
import { type JsonObject, parseJson } from '../../platform/json.ts';
import type { CallJob } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { lookUpRevitApi } from '../../workflows/lookup-api.ts';
import { asCommandLine } from '../caller.ts';
import { splitList } from '../options.ts';
import { alwaysJson, printJson } from '../output.ts';

type Where = { revit?: string; document?: string };
type Call = Pick<CallJob, 'method' | 'params' | 'glance'>;

const MAX_INSPECTED = 50;
const SESSION_METHODS = {
  status: 'session_status',
  request: 'request_session',
  pause: 'pause_session',
  end: 'end_session',
};

export const context = (where: Where): Promise<void> =>
  // What the user changed since the last request is reported once, and that report is the agent's.
  alwaysJson(async () =>
    printJson(await ask('get_context', where, { method: 'get_context', params: { keep_changes: true } })),
  );

type CaptureOptions = Where & { viewType?: string; mode?: string; width?: number; out?: string };

export const capture = (view: string | undefined, options: CaptureOptions): Promise<void> =>
  alwaysJson(async () => {
    const { viewType: view_type, mode, width, out } = options;
    // The ending keeps a slip from overwriting a model.
    if (out !== undefined && !/\.png$/i.test(out)) throw invalid('--out needs a file that ends in .png.');
    const params = { view, view_type, mode, width };
    const { json, image } = readCapture(params, await ask('capture_view', options, { method: 'capture', params }));
    if (out === undefined) return printJson(json);
    if (!image) throw new Failure('no_image', `The host sent no image, so ${out} was not written. Try again.`);
    const file = path.resolve(out);
    mkdirSync(path.dirname(file), { recursive: true });
    writeAtomic(file, Buffer.from(image, 'base64'));
    printJson({ ...json, path: file });
  });

export const inspect = (words: string[], options: Where & { parameters: boolean }): Promise<void> =>
  alwaysJson(async () => {
    // Revit's "IDs of Selection" separates them with commas or semicolons.
    const ids = splitList(words.join(' ').replaceAll(';', ' ')).map((word) => {
      if (/^-?\d{1,19}$/.test(word)) return parseJson(String(BigInt(word)));
      throw invalid(`"${word}" is not an element id, which is a whole number.`);
    });
    if (ids.length === 0 || ids.length > MAX_INSPECTED) throw invalid(`Give 1 to ${MAX_INSPECTED} element ids.`);
    const params = { ids, parameters: options.parameters };
    printJson(await ask('inspect_elements', options, { method: 'inspect_elements', params }));
  });

export const lookup = (name: string, { revit }: Where): Promise<void> =>
  alwaysJson(async () =>
    printJson(await asCommandLine('lookup_revit_api', (caller) => lookUpRevitApi(caller, revit, name))),
  );

export const session = (action: keyof typeof SESSION_METHODS, options: Where & { reason?: string }): Promise<void> =>
  alwaysJson(async () => {
    const method = SESSION_METHODS[action];
    // Pausing must not wait behind the run that it is meant to be the last of.
    const call = { method, params: { reason: options.reason }, glance: action !== 'request' };
    const lack = 'This host has no agent sessions, so none is needed. To hold agents, run: pyrevit-tui agent pause';
    printJson(await ask(method, options, call).catch(explainLack(lack)));
  });

type RecordOptions = Where & {
  screenshots: boolean;
  screenshotInterval?: number;
  maxScreenshots?: number;
  maxEvents?: number;
  maxDuration?: number;
};

export const record = (action: 'start' | 'stop' | 'status', options: RecordOptions): Promise<void> =>
  alwaysJson(async () => {
    const method = `recording_${action}`;
    const limits = {
      screenshots: options.screenshots,
      screenshot_interval_s: options.screenshotInterval,
      max_screenshots: options.maxScreenshots,
      max_events: options.maxEvents,
      max_duration_s: options.maxDuration,
    };
    // It is the user who records, and a pause of the agents must not keep a recording going.
    const call = { method, params: action === 'start' ? limits : {}, glance: true };
    const lack = 'This host has no recorder. It comes with pyRevit 7.2, and the practice host has none.';
    printJson(await ask(method, options, call).catch(explainLack(lack)));
  });

const ask = async (tool: string, { revit, document }: Where, call: Call): Promise<JsonObject> => {
  const job = { kind: 'call', at: { revit, document }, ...call } as const;
  const { response, labels } = await asCommandLine(tool, (caller) => perform(caller, job));
  return { ...response, ...labels };
};

const explainLack =
  (message: string) =>
  (error: unknown): never => {
    const { type, details } = asFailure(error);
    throw type === 'method_not_found' ? new Failure(type, message, details) : error;
  };

const invalid = (message: string): Failure => new Failure('invalid_params', message);

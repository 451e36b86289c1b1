import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { validate } from '../../platform/validate.ts';
import { version } from '../../platform/version.static.ts';
import { captureParams, inspectParams, lookupParams, queueParams, runParams, showParams } from '../methods/params.ts';
import { saveCapture } from './records.ts';
import { runScript } from './run.ts';
import { currentSettings, type PracticeHost } from './state.ts';

export type Call = { id: unknown; method: string; params: JsonObject };

export const identity = {
  pid: process.pid,
  pipe: `pyrevit-agent-${process.pid}`,
  revit_version: 'practice',
  revit_build: `pyrevit-tui ${version}`,
};

/** The result of one JSON-RPC request. Throws a Failure for an error. */
export const callMethod = async (host: PracticeHost, { id, method, params }: Call): Promise<JsonObject> => {
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    host.queue.take(`answering ${method}`, validate(queueParams, params, method).start_timeout_s, work);
  switch (method) {
    case 'ping':
      return { pong: true, ...identity };
    case 'get_context':
      return inTurn(async () => ({ ...describeHost(host), ...(await host.session('context')) }));
    case 'run':
      return runScript(host, { ...validate(runParams, params, method), request_id: id === null ? null : String(id) });
    case 'inspect_elements': {
      const checked = validate(inspectParams, params, method);
      return inTurn(() => host.session('inspect', checked));
    }
    case 'show': {
      const checked = validate(showParams, params, method);
      return inTurn(() => host.session('show', checked));
    }
    case 'capture': {
      const checked = validate(captureParams, params, method);
      const { described, png, width, height } = await inTurn(() => host.session('capture', checked));
      return { ...described, path: saveCapture(png), width, height, image_base64: Buffer.from(png).toString('base64') };
    }
    case 'lookup_api': {
      const { lookUpSimulated } = await import('../methods/lookup.ts');
      return lookUpSimulated(host.opened.face, host.rehearsal.year, validate(lookupParams, params, method).name);
    }
    default:
      throw new Failure('method_not_found', `There is no method "${method.slice(0, 80)}".`);
  }
};

const IRON_SYNTAX = {
  '2.7': 'What Python 2.7 and 3 share: no f-strings or annotations, and 1/2 is 0',
  '3.4': "Python 3.4 syntax plus f-strings. pyRevit's default engine is IronPython 2.7, which has no f-strings",
};

const describeHost = (host: PracticeHost): JsonObject => {
  const { policy, engine } = currentSettings(host);
  const { python } = host.opened;
  const ironSyntax = IRON_SYNTAX[host.rehearsal.python];
  // It is no IronPython, and there is none of this CPython's version.
  const ironPython = `${host.rehearsal.python} syntax on CPython ${python}`;
  const cpythonSyntax = `All of Python ${python}`;
  return {
    revit: {
      version: identity.revit_version,
      build: identity.revit_build,
      language: 'English_USA',
      username: 'practice',
    },
    pyrevit: { version: null, clone: null, attached: false },
    agent: { policy },
    scripting: {
      default_engine: engine,
      default_python: engine === 'cpython' ? python : ironPython,
      default_syntax: engine === 'cpython' ? cpythonSyntax : ironSyntax,
      engines: {
        ironpython: { available: true, implementation: 'CPython', python, syntax: ironSyntax },
        cpython: { available: true, implementation: 'CPython', python, syntax: cpythonSyntax },
      },
      how_to_choose:
        'This is the practice host, not Revit: part of the Revit 2025 API, simulated on an IFC model. Both engines are CPython, and "ironpython" refuses the syntax that IronPython lacks.',
    },
  };
};

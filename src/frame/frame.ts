// The script frame: three lines that put the caller's script inside a `with` block of python/run.py. It uses no `exec`
// or `compile`, which would make pyRevit's runner trace every line.
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { withHooks } from './hooks.ts';
import { packageName } from './python.static.ts';
import { asBlock, asSource } from './source.ts';
import { dedented } from './unframe.ts';

/** Each is a module in python/, started in this order. The record may end with a rollback, so it is last. */
const FEATURES = ['session', 'model', 'workshared', 'witness', 'live', 'command', 'revert', 'record'] as const;

/** The data that each feature's `start` is given. `diff` is none, but asks for a thorough `record`. */
export type Features = Partial<Record<(typeof FEATURES)[number] | 'diff', unknown>>;

export type Framing = {
  requestId: string;
  script: string;
  mode: string;
  inputs?: JsonObject;
  /** The run goes no further in any other. */
  document?: { title: string; path: string };
  features?: Features;
  /** The paths of workshared models in which a person has allowed dry runs. */
  previewsAllowedIn?: string[];
};

// Errs towards yes. What it misses and Revit rolls back raises the alarm that nobody has checked.
const MAY_COMMIT = /\bCommit\b|\bwith\b.*Transaction/;
// pyRevit 7.0 parses what looks like a time, and writes it out its own way.
const LOOKS_LIKE_A_TIME = /^\d{4}-\d\d-\d\dT|^\/Date\(/;

/** What to send in place of the script and its inputs. `folder` is from `installFrame`. */
export const frameRun = async (run: Framing, folder: string): Promise<{ script: string; inputs: JsonObject }> => {
  const { requestId, script, mode, inputs = {}, document, previewsAllowedIn = [] } = run;
  const rules = { request: requestId, mode, previews: previewsAllowedIn, may_commit: MAY_COMMIT.test(script) };
  const wanted: Features = { ...run.features, ...(!run.features?.witness && { workshared: rules }) };
  const features = FEATURES.flatMap((name) => (wanted[name] === undefined ? [] : [[name, wanted[name]]]));
  // Most runs are small queries with nothing to clean up, and IronPython takes its time over every word.
  const isBare = mode === 'query' && !rules.may_commit && features.length === 1 && !wanted.witness;
  const job = {
    folder,
    document: document && { title: document.title, path: document.path },
    features: isBare ? undefined : features,
  };
  const exact = timesIn({ ...inputs, __frame__: job }, []);

  const source = asSource(script);
  const { futures, indent, body } = await asBlock(wanted.record ? await withHooks(source) : source);
  // For `unframe`: the lines that taking the indent off again would not give back.
  const original = source.split('\n');
  const lines = dedented(body, indent).flatMap((line, at) => (line === original[at] ? [] : [[at, `=${original[at]}`]]));
  const header = [
    `${futures.map((statement) => `${statement}; `).join('')}__import__("sys").path.append(inputs["__frame__"]["folder"])`,
    `with __import__("${packageName}").Run(globals()) as __frame__${isBare ? '' : ', __frame__'}:`,
    `${indent}__frame__.start()  # These three lines are pyrevit-tui's. The script follows.`,
  ];
  return {
    script: `${header.join('\n')}\n${body}`,
    inputs: {
      ...inputs,
      __frame__: { ...job, ...(exact.length > 0 && { exact }), ...(lines.length > 0 && { lines }) },
    },
  };
};

type Path = (string | number)[];

/** Where each is, and its text behind a mark that keeps the host from recognising it. */
const timesIn = (value: unknown, path: Path, found: [Path, string][] = []): [Path, string][] => {
  if (typeof value === 'string' && LOOKS_LIKE_A_TIME.test(value)) found.push([[...path], `=${value}`]);
  const members = Array.isArray(value) ? value.entries() : isJsonObject(value) ? Object.entries(value) : [];
  for (const [step, member] of members) {
    path.push(step);
    timesIn(member, path, found);
    path.pop();
  }
  return found;
};

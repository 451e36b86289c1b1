// The script frame: three lines that put the caller's script inside a `with` block of python/run.py, or a simple query
// between two calls of it. It uses no `exec` or `compile`, which would make pyRevit's runner trace every line.
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { callsModules, withHooks } from './hooks.ts';
import { packageName } from './python.static.ts';
import { asBlock, asSource } from './source.ts';
import { dedented, LAST_LINE } from './unframe.ts';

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
  /** A folder of the caller's own modules. */
  workspace?: string;
  /** The paths of workshared models in which a person has allowed dry runs. */
  previewsAllowedIn?: string[];
};

// Errs towards yes. What it misses and Revit rolls back raises the alarm that nobody has checked.
const MAY_COMMIT = /\b(?:Commit|carryout|ensure|sys\.path)\b|[Ll]oad_?[Ff]amily|\bwith\b.*Transaction/;
const NAMES_OTHER_MODELS = /\b(?:Documents|docs|OpenDocumentFile)\b/;
// A script with none of these reaches its last line or fails.
const MAY_EXIT = /import|exit|quit|__/i;
// pyRevit 7.0 parses what looks like a time, and writes it out its own way.
const LOOKS_LIKE_A_TIME = /^\d{4}-\d\d-\d\dT|^\/Date\(/;

/** What to send in place of the script and its inputs. `folder` is from `installFrame`. */
export const frameRun = async (run: Framing, folder: string): Promise<{ script: string; inputs: JsonObject }> => {
  const { requestId, script, mode, inputs = {}, document, previewsAllowedIn = [] } = run;
  // The caller's modules, and a command's, are code that we have not read.
  const isUnread = Boolean(run.workspace || run.features?.command);
  const may_commit = mode === 'query' && (isUnread || (await mayCommit(script)));
  const names_others = isUnread || NAMES_OTHER_MODELS.test(script);
  const rules = { request: requestId, mode, previews: previewsAllowedIn, may_commit, names_others };
  const wanted: Features = { ...run.features, ...(!run.features?.witness && { workshared: rules }) };
  if (isJsonObject(wanted.record)) {
    const has_modules = Boolean(run.workspace) || (await callsModules(script, wanted.command !== undefined));
    wanted.record = { ...wanted.record, has_modules };
  }
  const features = FEATURES.flatMap((name) => (wanted[name] === undefined ? [] : [[name, wanted[name]]]));
  // Most runs are small queries with nothing to clean up, and IronPython takes its time over every word.
  const isBare = mode === 'query' && !may_commit && features.length === 1 && !wanted.witness;
  const job = {
    folder,
    document: document && { title: document.title, path: document.path },
    features: isBare ? undefined : features,
  };
  const exact = timesIn({ ...inputs, __frame__: job }, []);

  const source = asSource(script);
  const { text, lines = [] } =
    isBare && !MAY_EXIT.test(source) ? betweenCalls(source) : await inBlock(source, isBare, Boolean(wanted.record));
  return {
    script: text,
    inputs: {
      ...inputs,
      __frame__: { ...job, ...(exact.length > 0 && { exact }), ...(lines.length > 0 && { lines }) },
    },
  };
};

/** A query may try something in a transaction that it rolls back itself. */
const mayCommit = async (script: string): Promise<boolean> => {
  if (!MAY_COMMIT.test(script) && !script.includes('Transaction')) return false;
  const code = (await import('../knowledge/python/parse.ts')).codeOnly(script);
  return MAY_COMMIT.test(code) || (code.includes('Transaction') && !code.includes('RollBack'));
};

/** `lines` are for `unframe`: those that taking the indent off again would not give back. */
type Framed = { text: string; lines?: [number, string][] };

const FIND_PACKAGE = '__import__("sys").path.append(inputs["__frame__"]["folder"])';

/** IronPython takes as long to compile a `with` as to run a short query. */
const betweenCalls = (source: string): Framed => ({
  text: `${FIND_PACKAGE}
__import__("${packageName}").begin(globals())
# These three lines and the last are pyrevit-tui's. The script follows.
${source}${LAST_LINE}`,
});

const inBlock = async (source: string, isBare: boolean, isRecorded: boolean): Promise<Framed> => {
  const { futures, indent, body } = await asBlock(isRecorded ? await withHooks(source) : source);
  const original = source.split('\n');
  return {
    text: `${[...futures, FIND_PACKAGE].join('; ')}
with __import__("${packageName}").Run(globals()) as __frame__${isBare ? '' : ', __frame__'}:
${indent}__frame__.start()  # These three lines are pyrevit-tui's. The script follows.
${body}`,
    lines: dedented(body, indent).flatMap((line, at) => (line === original[at] ? [] : [[at, `=${original[at]}`]])),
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

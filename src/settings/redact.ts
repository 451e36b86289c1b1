import { isJsonObject } from '../platform/json.ts';

const MODEL_ENDING = /\.(?:rvt|rfa|rte|rft|ifc|ifczip|ifcxml|dwg|dxf|dgn|skp|3dm|nwc|nwd|nwf|rcp|rcs)(?![\w\\/])/gi;
// A drive, or a scheme such as RSN:// or Autodesk Docs://. Neither can occur further inside a path.
const CERTAIN_ROOT = /\b[a-z]:[\\/]|(?:(?<=\\[nrt])|(?<!\\)\b)(?:(?:autodesk|bim) )?\w{2,20}:\/\//gi;
// A share, a POSIX path or a relative one.
const LIKELY_ROOT = /(?<=^|[\s'(=,:[])(?:[^\s'(=,:[\\/]{0,255}\\|(?:~|\.\.?)?\/(?=\S))/;
// The text may be JSON, whose escapes must stay whole.
const SEPARATOR = /\\(?!u[0-9a-f]{4})|\//;
const NEVER_IN_A_PATH = /[\n\r\t"<>|*]/;
const MAX_PATH = 1024;
// What a person reviews must be shown as it is.
const REVIEWED = ['code', 'parameters', 'description'];

/** A copy in which every path to a model has lost its folders. A saved tool's own text is left alone. */
export const redactModelPaths = (value: unknown): unknown => {
  if (typeof value === 'string') return redactText(value);
  if (Array.isArray(value)) return value.map(redactModelPaths);
  if (!isJsonObject(value)) return value;
  if (typeof value.toJSON === 'function') return redactModelPaths(value.toJSON());
  const isSavedTool = 'revision' in value && 'testedRevitYears' in value;
  const members = new Map<string, unknown>();
  const repeats = new Map<string, number>();
  for (const [key, member] of Object.entries(value)) {
    // Two models of one name, in different folders, must both survive as keys.
    const name = redactText(key);
    const repeat = (repeats.get(name) ?? 0) + 1;
    repeats.set(name, repeat);
    const kept = isSavedTool && REVIEWED.includes(key) ? member : redactModelPaths(member);
    members.set(repeat > 1 ? `${name} (${repeat})` : name, kept);
  }
  return Object.fromEntries(members);
};

const redactText = (text: string): string => {
  let result = '';
  let done = 0;
  for (const { index, 0: ending } of text.matchAll(MODEL_ENDING)) {
    const run =
      text
        .slice(Math.max(done, index - MAX_PATH), index)
        .split(NEVER_IN_A_PATH)
        .at(-1) ?? '';
    const root = [...run.matchAll(CERTAIN_ROOT)].at(-1)?.index ?? run.search(LIKELY_ROOT);
    const name = run.split(SEPARATOR).at(-1);
    result += root < 0 ? text.slice(done, index) : `${text.slice(done, index - run.length + root)}<redacted>/${name}`;
    result += ending;
    done = index + ending.length;
  }
  return result + text.slice(done);
};

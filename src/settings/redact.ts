import { isJsonObject, type JsonObject, parsePythonJson } from '../platform/json.ts';
import { readOfficePolicies } from './office-policy.ts';

const MODELS = 'rvt|rfa|rte|rft|ifc|ifczip|ifcxml|nwc|nwd|nwf';
const CAD = 'dwg|dxf|dgn|dwf|dwfx|skp|3dm|sat|stp|step|stl|fbx';
const POINT_CLOUDS = String.raw`rcp|rcs|e57|las|laz|pts|ptx|pcg|(?<!\bDB\.)xyz`;
const MODEL_ENDING = new RegExp(String.raw`\.(?:${MODELS}|${CAD}|${POINT_CLOUDS})(?![\w\\/])`, 'gi');
// A drive, or a scheme such as RSN:// or Autodesk Docs://. Neither can occur further inside a path.
const CERTAIN_ROOT = /\b[a-z]:[\\/]|(?:(?<=\\[nrt])|(?<!\\)\b)(?:(?:autodesk|bim) )?\w{2,20}:\/\//gi;
// A share, a POSIX path or a relative one.
const LIKELY_ROOT = /(?<=^|[\s'(=,:[])(?:[^\s'(=,:[\\/]{0,255}\\|(?:~|\.\.?)?\/(?=\S))/;
// The text may be JSON, whose escapes must stay whole.
const SEPARATOR = /\\(?!u[0-9a-f]{4})|\//;
const NEVER_IN_A_PATH = /[\n\r\t"<>|*]/;
// In JSON text, which is how a large result comes, this ends a line. Elsewhere it may start a folder's name.
const ESCAPED_BREAK = /(?<!\\)(?:\\\\)*\\[nrt]/;
const MAX_PATH = 1024;
export const REDACTED = '<redacted>';

/** What an agent or a script may be shown of a value, under the office's policy. */
export const redact = <T>(value: T): T =>
  readOfficePolicies().some(({ rules }) => rules.redact_paths) ? (redactModelPaths(value) as T) : value;

/** A copy in which every path to a model has lost its folders. Doing it twice changes nothing more. */
export const redactModelPaths = (value: unknown): unknown => {
  if (typeof value === 'string') return redactText(value);
  if (Array.isArray(value)) return value.map(redactModelPaths);
  if (!isJsonObject(value)) return value;
  if (typeof value.toJSON === 'function') return redactModelPaths(value.toJSON());
  const spared = sparedKeys(value);
  const members = new Map<string, unknown>();
  const repeats = new Map<string, number>();
  for (const [key, member] of Object.entries(value)) {
    // Two models of one name, in different folders, must both survive as keys.
    const name = redactText(key);
    const repeat = (repeats.get(name) ?? 0) + 1;
    repeats.set(name, repeat);
    const kept = spared.includes(key) ? member : redactModelPaths(member);
    members.set(repeat > 1 ? `${name} (${repeat})` : name, kept);
  }
  return Object.fromEntries(members);
};

const sparedKeys = (value: JsonObject): string[] => {
  // What a person reviews must be shown as it is.
  if ('revision' in value && 'testedRevitYears' in value) return ['code', 'parameters', 'description'];
  // A page is cut from text that is redacted already, and its offsets must stay true.
  const isPage = Object.keys(value).join() === 'offset,length,total_length,next_offset,text';
  return isPage ? ['text'] : [];
};

const redactText = (text: string): string => {
  let result = '';
  let done = 0;
  let isJson: boolean | undefined;
  for (const { index, 0: ending } of text.matchAll(MODEL_ENDING)) {
    let run = lastPart(text.slice(Math.max(done, index - MAX_PATH), index), NEVER_IN_A_PATH);
    if (ESCAPED_BREAK.test(run)) {
      isJson ??= parses(text);
      if (isJson) run = lastPart(run, ESCAPED_BREAK);
    }
    const root = [...run.matchAll(CERTAIN_ROOT)].at(-1)?.index ?? run.search(LIKELY_ROOT);
    const name = lastPart(run, SEPARATOR);
    const isDone = root < 0 || (run === `/${name}` && text.endsWith(REDACTED, index - run.length));
    result += isDone ? text.slice(done, index) : `${text.slice(done, index - run.length + root)}${REDACTED}/${name}`;
    result += ending;
    done = index + ending.length;
  }
  return result + text.slice(done);
};

const lastPart = (text: string, separator: RegExp): string => text.split(separator).at(-1) ?? '';

const parses = (text: string): boolean => {
  try {
    parsePythonJson(text);
    return true;
  } catch {
    return false;
  }
};

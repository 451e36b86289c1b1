// Takes the frame out of what Python says about a framed script.
import { isJsonObject } from '../platform/json.ts';
import { withoutHooks } from './hooks.ts';

const HEADER_LINES = 3;

// A frame is a line that names a file, and the lines of source that are indented under it.
const REST = String.raw`.*\n(?: {4}.*\n)*`;
const HEADER_FRAME = String.raw`  File "<agent-script>", line [123]\b.*\n {4}.*(?:__frame__|pyrevit_tui_)${REST}`;
const MODULE_FRAME = String.raw`  File ".*pyrevit_tui_[0-9a-f]{12}[\\/]\w+\.py"${REST}`;
const OUR_FRAMES = new RegExp(`${HEADER_FRAME}|${MODULE_FRAME}`, 'g');
const AFTER_SCRIPT = /pyrevit_tui_[0-9a-f]{12}[\\/]run\.py", line \d+, in _end\b/;
// Version 0.1.0 compiled the script inside a wrapper, which moved no line.
const ENTRY_FRAME = String.raw`  File "<agent-script>"${REST}(?=  File "<pyrevit-tui>", line \d+, in main\b)`;
const WRAPPER_FRAMES = new RegExp(`${ENTRY_FRAME}|  File "<pyrevit-tui>"${REST}`, 'g');

const LINE = /(?<=<agent-script>"?, line |<agent-script>:)\d+/g;
const LINE_IN_SYNTAX_ERROR = /(?<=\b(?:on|at) line )\d+/g;
const RAISED_IN_SCRIPT = /"<agent-script>", line \d+, in /;
const AT_LAST_LINE = /^ +__frame__\.end\(\)$/m;
const UNFINISHED = 'The script ends in the middle of a statement: a bracket is open, or a block is missing.';
const NET_REPEAT = /^([\s\S]*?)\s*\[\.NET: ([\w.+]+): \1\s*\]$/;

const shifted = (line: string): string => String(Number(line) > HEADER_LINES ? Number(line) - HEADER_LINES : line);

export const callersLines = (text: string): string => withoutHooks(text.replace(LINE, shifted));

export const TRACEBACK = 'Traceback (most recent call last)';

/** For the tracebacks that a script collects in its result. */
export const withCallersTracebacks = (value: unknown): unknown => {
  if (typeof value === 'string') return value.includes(TRACEBACK) ? callersLines(value) : value;
  if (Array.isArray(value)) return value.map(withCallersTracebacks);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withCallersTracebacks(member)]));
};

type Told = { message: string; traceback: string | null; isOurs: boolean };

export const callersError = (error: { type: string; message: string; traceback?: string }): Told => {
  const whole = error.traceback?.replaceAll('\r\n', '\n');
  const message = withoutRepeat(error.message);
  if (whole?.includes('File "<pyrevit-tui>"'))
    return { message, traceback: whole.replace(WRAPPER_FRAMES, ''), isOurs: false };

  // One that a running script raises is about some other text.
  const isSyntax = /^(Syntax|Indentation|Tab)Error$/.test(error.type) && !RAISED_IN_SCRIPT.test(whole ?? '');
  if (isSyntax && AT_LAST_LINE.test(whole ?? '')) return { message: UNFINISHED, traceback: null, isOurs: false };
  const renumber = (text: string): string =>
    callersLines(isSyntax ? text.replace(LINE_IN_SYNTAX_ERROR, shifted) : text);
  const theirs = whole?.replace(OUR_FRAMES, '');
  // The script itself may raise an error of any name, but only from a line of its own.
  const isOurs = !theirs?.includes('File "<agent-script>"');
  // IronPython blames what the frame raises after the script on the script's last line.
  const isPlaceless = (isOurs && theirs !== whole) || AFTER_SCRIPT.test(whole ?? '');
  return {
    message: renumber(message),
    traceback: theirs === undefined || isPlaceless ? null : renumber(theirs),
    isOurs,
  };
};

/** pyRevit appends the .NET exception to a message, which mostly says the same again. Revit's own types add something. */
const withoutRepeat = (message: string): string => {
  const [, text, type] = message.match(NET_REPEAT) ?? [];
  if (text === undefined) return message;
  return type?.startsWith('Autodesk.') ? `${text} [.NET: ${type}]` : text;
};

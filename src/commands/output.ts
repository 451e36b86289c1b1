// All that a command prints passes here: controls are spelled out, and paths redacted if the office says so.
import { asFailure, type Failure } from '../platform/errors.ts';
import { stringifyJson } from '../platform/json.ts';
import { asciiJsonText, safeJsonText, safeText } from '../platform/text.ts';
import { redact } from '../settings/redact.ts';

export const EXIT = { done: 0, failed: 1, badInput: 2, nothingRan: 3, unknown: 4 } as const;

// Nothing ran, but sending the same again cannot help.
const BAD_INPUT = ['invalid_params', 'ambiguous_revit', 'ambiguous_document', 'request_too_large'];

/** Data, on stdout. */
export const print = (text: string): void => printSource(redact(text));

export const printJson = (value: unknown, indent: number = 2): void => writeJson(redact(value), indent);

/** Prints `value` as JSON under `--json`, and otherwise in words. */
export const printAs = <T>(options: { json?: boolean }, value: T, describe: (value: T) => string): void =>
  options.json ? printJson(value) : print(describe(redact(value)));

/** A message for the person, on stderr. */
export const tell = (text: string): void => printSource(redact(text), process.stderr);

/** Not redacted: source that a person reviews or exports must be shown as it is. */
export const printSource = (text: string, stream: NodeJS.WriteStream = process.stdout): void => {
  stream.write(`${safeText(text)}\n`);
};

export const printSourceAs = <T>(options: { json?: boolean }, value: T, describe: (value: T) => string): void =>
  options.json ? writeJson(value, 2) : printSource(describe(value));

/** Windows PowerShell reads a pipe in the console's code page, so only ASCII comes through whole. */
const writeJson = (value: unknown, indent: number): void => {
  const spell = process.stdout.isTTY ? safeJsonText : asciiJsonText;
  process.stdout.write(`${spell(stringifyJson(value, indent))}\n`);
};

/** For commands that print JSON without being asked to, whose errors are JSON too. */
export const alwaysJson = (work: () => Promise<void>): Promise<void> =>
  work().catch((error: unknown) => printFailure(error, { json: true }));

/** Reports an error and sets the exit code that belongs to it. */
export const printFailure = (error: unknown, options: { json?: boolean; debug?: boolean } = {}): void => {
  const failure = asFailure(error);
  const { request_id, outcome } = failure.details;
  if (options.json) printJson(failure);
  tell(`Error (${failure.type}): ${failure.message}`);
  if (request_id) tell(`Request ${request_id}: ${outcome ?? 'failed'}. See: pyrevit-tui agent show ${request_id}`);
  if (options.debug && error instanceof Error) tell(error.stack ?? '');
  process.exitCode = exitCodeOf(failure);
};

const exitCodeOf = ({ type, details }: Failure): number => {
  if (details.outcome === 'unknown') return EXIT.unknown;
  if (details.outcome && !BAD_INPUT.includes(type)) return EXIT.nothingRan;
  return type === 'internal_error' ? EXIT.failed : EXIT.badInput;
};

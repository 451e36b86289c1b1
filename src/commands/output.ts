import { asFailure, errorCode, type Failure } from '../platform/errors.ts';
import { stringifyJson } from '../platform/json.ts';
import { asciiJsonText, safeJsonText, safeText } from '../platform/text.ts';

export const EXIT = { done: 0, failed: 1, badInput: 2, nothingRan: 3, unknown: 4 } as const;

// Nothing ran, but sending the same again cannot help.
const BAD_INPUT = ['invalid_params', 'ambiguous_revit', 'ambiguous_document', 'request_too_large'];

/** Data, on stdout. Controls are spelled out, so any text may be passed. */
export const print = (text: string): void => {
  process.stdout.write(`${safeText(text)}\n`);
};

/** Windows PowerShell reads a pipe in the console's code page, so only ASCII comes through whole. */
export const printJson = (value: unknown, indent: number = 2): void => {
  const spell = process.stdout.isTTY ? safeJsonText : asciiJsonText;
  process.stdout.write(`${spell(stringifyJson(value, indent))}\n`);
};

/** Prints `value` as JSON under `--json`, and otherwise in words. */
export const printAs = <T>(options: { json?: boolean }, value: T, describe: (value: T) => string): void =>
  options.json ? printJson(value) : print(describe(value));

/** A message for the person, on stderr. */
export const tell = (text: string): void => {
  process.stderr.write(`${safeText(text)}\n`);
};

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

/** `… | head` closes our output early, which is no error. */
export const stopOnClosedOutput = (): void => {
  process.stdout.on('error', (error) => {
    if (!isClosedOutput(error)) printFailure(error);
    process.exit();
  });
};

export const isClosedOutput = (error: unknown): boolean => ['EPIPE', 'EOF', 'EIO'].includes(errorCode(error) ?? '');

const exitCodeOf = ({ type, details }: Failure): number => {
  if (details.outcome === 'unknown') return EXIT.unknown;
  if (details.outcome && !BAD_INPUT.includes(type)) return EXIT.nothingRan;
  return type === 'internal_error' ? EXIT.failed : EXIT.badInput;
};

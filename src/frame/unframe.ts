// Gets the caller's own script and inputs back from a host's record of a framed run.
import * as z from 'zod';
import { isJsonObject, type JsonObject } from '../platform/json.ts';

const HEADER = /^.*inputs\["__frame__"\].*\n.*pyrevit_tui_.*\n([ \t]*)(?:__frame__\.start|# These).*\n/;

/** Of a script that is in no block. The empty line keeps a closing backslash from reaching it. */
export const LAST_LINE = '\n\n__frame__.end()';

const jobSchema = z.object({
  exact: z.array(z.tuple([z.array(z.union([z.string(), z.number()])), z.string()])).default([]),
  lines: z.array(z.tuple([z.number(), z.string()])).default([]),
});

export const isFramed = (script: string | undefined): boolean => HEADER.test(script ?? '');

/** What was never framed comes back as it is. */
export const unframe = (script: string, given: unknown): { script: string; inputs: unknown } => {
  const [header, indent] = script.match(HEADER) ?? [];
  if (!header) return { script, inputs: given };
  const { __frame__: job, ...inputs } = isJsonObject(given) ? given : ({} as JsonObject);
  const { exact = [], lines = [] } = jobSchema.safeParse(job).data ?? {};
  const body = script.slice(header.length);
  const source = indent ? dedented(body, indent) : [body.replace(LAST_LINE, '')];
  for (const [index, line] of lines) source[index] = line.slice(1);
  return {
    script: source.join('\n'),
    inputs: exact.reduce((all, [path, text]) => placed(all, path, text), inputs as unknown),
  };
};

export const dedented = (body: string, indent: string): string[] =>
  body.split('\n').map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));

const placed = (value: unknown, [step, ...rest]: (string | number)[], text: string): unknown => {
  if (step === undefined) return text.slice(1);
  if (Array.isArray(value)) value[Number(step)] = placed(value[Number(step)], rest, text);
  else if (isJsonObject(value) && Object.hasOwn(value, step)) value[step] = placed(value[step], rest, text);
  return value;
};

// Gets the caller's own script and inputs back from a host's record of a framed run.
import * as z from 'zod';
import { isJsonObject, type JsonObject } from '../platform/json.ts';

const HEADER = /^.*inputs\["__frame__"\].*\nwith __import__\("pyrevit_tui_.*\n([ \t]+)__frame__\.start\(\).*\n/;

const jobSchema = z.object({
  exact: z.array(z.tuple([z.array(z.union([z.string(), z.number()])), z.string()])).default([]),
  lines: z.array(z.tuple([z.number(), z.string()])).default([]),
});

export const isFramed = (script: string | undefined): boolean => HEADER.test(script ?? '');

/** What was never framed comes back as it is. */
export const unframe = (script: string, given: unknown): { script: string; inputs: unknown } => {
  const [header, indent] = script.match(HEADER) ?? [];
  if (!header || !indent) return { script, inputs: given };
  const { __frame__: job, ...inputs } = isJsonObject(given) ? given : ({} as JsonObject);
  const { exact = [], lines = [] } = jobSchema.safeParse(job).data ?? {};
  const source = dedented(script.slice(header.length), indent);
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

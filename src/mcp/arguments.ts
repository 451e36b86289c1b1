// Arguments that several tools share. The server's instructions explain `revit` and `document` once for all of them.
import * as z from 'zod';
import { MAX_NESTING } from '../platform/nesting.ts';

const INT64_LIMIT = 2 ** 63;
const ID_RULE = 'must be an integer; above 9007199254740991, a string of its digits, since JSON rounds it';

/** JSON numbers past 2^53 were rounded before we saw them, so such an id must come as a string. */
export const elementId = z
  .preprocess(
    (id) => (typeof id === 'bigint' ? String(id) : id),
    z.union([z.int(ID_RULE), z.string().regex(/^-?\d{1,19}$/, ID_RULE)], ID_RULE),
  )
  .transform((id) => (Number.isSafeInteger(Number(id)) ? Number(id) : BigInt(id)));

export const revit = z.string().optional();

export const document = z.string().max(1000).optional();

/** What Revit's agent panel shows of a call. The host shortens them itself. */
export const shown = { title: z.string().optional(), reason: z.string().optional() };

export const engine = z.enum(['ironpython', 'cpython']).optional();

export const timeout_s = z.number().positive().max(3600).optional();

/** Data for a script. Integers that JSON has rounded are refused, since they may be element ids. */
export const scriptData = z.record(z.string(), z.unknown()).superRefine((data, context) => {
  const problem = findProblem(data, []);
  if (problem) context.addIssue({ code: 'custom', ...problem });
});

const findProblem = (value: unknown, path: string[]): { path: string[]; message: string } | undefined => {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= INT64_LIMIT) {
    return { path, message: 'JSON rounds integers above 9007199254740991. Send it as a string and call int() on it' };
  }
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length >= MAX_NESTING)
    return { path: path.slice(0, 1), message: `is nested over ${MAX_NESTING} levels deep` };
  for (const [key, member] of Object.entries(value)) {
    path.push(key);
    const problem = findProblem(member, path);
    if (problem) return problem;
    path.pop();
  }
  return undefined;
};

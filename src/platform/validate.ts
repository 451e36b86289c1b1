import * as z from 'zod';
import { Failure } from './errors.ts';
import { nearestNames } from './nearest.ts';

/** Checks outside data. The error starts with `what`, names each bad field, and suggests the name that was meant. */
export const validate = <T>(schema: z.ZodType<T>, value: unknown, what: string, type: string = 'invalid_params'): T => {
  const parsed = schema.safeParse(value, { error: describeIssue });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map(({ path, message }) => {
    const field = path.map(String).join('.');
    return field ? `${field}: ${message}` : message;
  });
  throw new Failure(type, `${what}: ${problems.join('; ')}`);
};

const describeIssue = (issue: z.core.$ZodRawIssue): string | undefined => {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'is required';
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined;
  const known = Object.keys(issue.inst.shape);
  const describeKey = (key: string): string => {
    const [nearest] = nearestNames(key, known);
    const advice = nearest ? `did you mean "${nearest}"?` : `the names are: ${known.join(', ') || 'none'}`;
    return `unknown name "${key.slice(0, 80)}" (${advice})`;
  };
  return issue.keys.slice(0, 5).map(describeKey).join('; ');
};

import * as z from 'zod';

const questionSchema = z.object({
  /** An open set: `keep_discard`, `saved_tool`, `host_tool`, `command`. */
  kind: z.string(),
  title: z.string(),
  request_id: z.string().optional(),
  /** The agent that wants it. */
  client: z.string().optional(),
  /** Short values by label, in the order to show them. */
  facts: z.record(z.string(), z.string()).optional(),
  source: z.string().optional(),
  arguments: z.record(z.string(), z.unknown()).optional(),
  /** A unified diff against what this replaces. */
  diff: z.string().optional(),
  /** A run's `changes`, as the host reports them. */
  changes: z.record(z.string(), z.unknown()).optional(),
  /** The same for a person to read, with values before and after. */
  values: z.string().optional(),
  /** The label of a stronger yes, such as "Always allow this tool". */
  extra: z.string().optional(),
});

export const answerSchema = z.object({
  choice: z.enum(['yes', 'no', 'extra']),
  channel: z.enum(['console', 'terminal']),
});

export const pendingSchema = questionSchema.extend({
  version: z.literal(1),
  id: z.string(),
  asked_at: z.string(),
  expires_at: z.string().optional(),
});

export type Question = z.infer<typeof questionSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type PendingApproval = z.infer<typeof pendingSchema>;

export const APPROVAL_MS: number = 5 * 60_000;

// The journal's stored format: one JSON line per event. Lines hold no model data but titles and document names.
import * as z from 'zod';
import { documentSchema } from '../pipe/documents.ts';
import { digestSchema } from '../records/run-response.ts';

export const hostStampSchema = z.object({
  pid: z.number(),
  tag: z.string(),
  version: z.string(),
  practice: z.boolean(),
  later: z.boolean().optional(),
  /** Missing for hosts that keep no run records. */
  runsFolder: z.string().optional(),
  /** The program, when it is not pyRevit's host. */
  app: z.string().optional(),
});

export type HostStamp = z.infer<typeof hostStampSchema>;

const noAnswer = z.enum(['not_sent', 'not_run', 'unknown']);
// Bounded, since a damaged time must not become a date that cannot be printed.
const base = z.object({ id: z.string(), at: z.number().min(0).max(1e14) });

export const eventSchema = z.discriminatedUnion('event', [
  base.extend({
    event: z.literal('submitted'),
    owner: z.string(),
    client: z.string(),
    tool: z.string(),
    access: z.string(),
    method: z.string(),
    title: z.string(),
    mode: z.string().optional(),
    host: hostStampSchema.optional(),
    document: z.union([documentSchema, z.string()]).optional(),
    glance: z.boolean().optional(),
    parentId: z.string().optional(),
    framed: z.boolean().optional(),
    wrapped: z.boolean().optional(),
    timeoutS: z.number().optional(),
  }),
  base.extend({ event: z.literal('waiting'), reason: z.enum(['approval', 'turn', 'paused']) }),
  base.extend({ event: z.literal('approved'), channel: z.string() }),
  base.extend({
    event: z.literal('sent'),
    attempt: z.number(),
    document: documentSchema.optional(),
    startTimeoutS: z.number().optional(),
  }),
  base.extend({ event: z.literal('retrying'), outcome: noAnswer, type: z.string(), runId: z.string().optional() }),
  base.extend({ event: z.literal('failed'), outcome: noAnswer, type: z.string(), runId: z.string().optional() }),
  base.extend({ event: z.literal('answered'), digest: digestSchema, recovered: z.boolean().optional() }),
  base.extend({ event: z.literal('checking'), checkId: z.string() }),
  base.extend({ event: z.literal('joined') }),
  base.extend({ event: z.literal('undone') }),
  base.extend({ event: z.literal('reverted'), by: z.string(), whole: z.boolean().optional() }),
  base.extend({ event: z.literal('fruitless'), type: z.string() }),
  base.extend({ event: z.literal('delivered') }),
  base.extend({ event: z.literal('undelivered') }),
]);

export type JournalEvent = z.infer<typeof eventSchema>;

type Unstamped<T> = T extends unknown ? Omit<T, 'id' | 'at'> : never;

/** An event before the journal gives it its request id and time. */
export type NewEvent = Unstamped<JournalEvent>;

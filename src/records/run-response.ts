import * as z from 'zod';
import type { JsonObject } from '../platform/json.ts';
import { readRollback } from './run-rollback.ts';

// Records are read field by field: one odd member must not hide what the others say.
const text = z.string().optional().catch(undefined);
const total = z.number().catch(0);
const elementId = z.union([z.number(), z.bigint()]);
const listOf = <T extends z.ZodType>(item: T): z.ZodCatch<z.ZodArray<T>> => z.array(item).catch([]);
const element = z.looseObject({ id: elementId, category: text, name: text, class: text });

const changesSchema = z.looseObject({
  added_count: total,
  modified_count: total,
  deleted_count: total,
  transactions: listOf(z.string()),
  by_category: z.record(z.string(), z.number()).catch({}),
  added: listOf(element),
  modified: listOf(element),
  deleted: listOf(elementId),
  other_documents: listOf(z.unknown()),
});

const responseSchema = z.looseObject({
  run_id: text,
  run_dir: text,
  request_id: text,
  mode: text,
  title: text,
  status: text,
  decision: text,
  approval: text,
  error: z
    .looseObject({ type: z.string().catch('Error'), message: z.string().catch(''), traceback: text })
    .optional()
    .catch(undefined),
  result: z.unknown().optional(),
  result_truncated: z.boolean().catch(false),
  result_path: text,
  output: z.string().catch(''),
  output_truncated: z.boolean().catch(false),
  changes: changesSchema.optional().catch(undefined),
  failures: listOf(
    z.looseObject({ severity: text, description: text, element_ids: listOf(elementId), transaction: text }),
  ),
  dialogs: listOf(z.looseObject({ dialog_id: text, message: text, dismissed: z.unknown().optional() })),
  blocked: listOf(z.looseObject({ operation: text, document: text })),
  warnings: listOf(z.string()),
  engine: z.looseObject({ requested: text, implementation: text, python: text }).optional().catch(undefined),
  elapsed_ms: z.number().optional().catch(undefined),
  /** What the script frame reported beside the user's result. */
  extras: z.record(z.string(), z.unknown()).optional().catch(undefined),
});

/** A `run` answer or a `response.json`, with every list present. Unknown members pass through. */
export type RunResponse = z.infer<typeof responseSchema>;

export const readRunResponse = (raw: JsonObject): RunResponse => responseSchema.parse(raw);

export const describeFailure = ({
  severity = 'Failure',
  description,
  element_ids,
}: RunResponse['failures'][number]): string =>
  `${severity}: ${description ?? ''}${element_ids.length > 0 ? ` (elements ${element_ids.join(', ')})` : ''}`;

const amount = z.number().optional();

/** What may be kept of an answer after its model data is gone: no values, names or messages. */
export const digestSchema = z.object({
  runId: z.string().optional(),
  status: z.string(),
  decision: z.string().optional(),
  approval: z.string().optional(),
  errorType: z.string().optional(),
  added: amount,
  modified: amount,
  deleted: amount,
  dialogs: amount,
  blocked: amount,
  failures: amount,
  warnings: amount,
  /** The host found that elements of an earlier, committed run are gone. */
  lostWork: z.boolean().optional(),
  /** In a live workshared model: `unchecked`, `held` or `survived`, and the first ids of what survived. */
  rollback: z.string().optional(),
  survivors: z.array(z.string()).optional(),
});

export type Digest = z.infer<typeof digestSchema>;

// Warnings have no type, so this one is known by its words. The host never translates them.
const LOST_WORK = /\b(had committed|committed by run|no longer exist|vanished)\b/i;

const MAX_SURVIVORS = 10;

export const digestOf = (raw: JsonObject): Digest => {
  const response = readRunResponse(raw);
  const rollback = readRollback(response.extras);
  const survivors = rollback?.elements
    .slice(0, MAX_SURVIVORS)
    .map(({ id, document }) => `${id}${document ? ` in ${document}` : ''}`);
  return {
    runId: response.run_id,
    status: response.status ?? (raw.isError === true ? 'error' : 'ok'),
    decision: response.decision,
    approval: response.approval,
    errorType: response.error?.type.slice(0, 200),
    added: response.changes?.added_count || undefined,
    modified: response.changes?.modified_count || undefined,
    deleted: response.changes?.deleted_count || undefined,
    dialogs: response.dialogs.length || undefined,
    blocked: response.blocked.length || undefined,
    failures: response.failures.length || undefined,
    warnings: response.warnings.length || undefined,
    lostWork: response.warnings.some((warning) => LOST_WORK.test(warning)) || undefined,
    rollback: rollback?.outcome,
    survivors: survivors?.length ? survivors : undefined,
  };
};

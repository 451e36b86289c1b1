// What stands in for a change record where the frame wrote none: another program's run, or one of version 0.1.0.
import * as z from 'zod';
import type { RunResponse } from '../records/run-response.ts';
import type { ChangedElement, ChangeRecord } from './record.ts';

const text = z.string().optional().catch(undefined);
const value = z.string().nullable();

const releasedDiffSchema = z.object({
  total: z.number(),
  elements: z.array(
    z.object({
      id: z.union([z.number(), z.bigint()]),
      change: z.enum(['added', 'modified', 'deleted']),
      touched: z.boolean(),
      category: text,
      name: text,
      values: z.array(z.object({ name: z.string(), before: value, after: value })),
    }),
  ),
  note: text,
});

const NO_VALUES = 'No values were recorded. These are the elements that Revit lists, at most 50 of each kind.';

/** Undefined when the run changed nothing, as far as its host says. */
export const reportedChanges = ({ extras, changes }: RunResponse): ChangeRecord | undefined => {
  const diff = releasedDiffSchema.safeParse(extras?.diff).data;
  if (diff) return { ...diff, transactions: changes?.transactions };
  const total = changes ? changes.added_count + changes.modified_count + changes.deleted_count : 0;
  if (!changes || total === 0) return undefined;
  const listed = { ...changes, deleted: changes.deleted.map((id) => ({ id, category: undefined, name: undefined })) };
  const elements = (['added', 'modified', 'deleted'] as const).flatMap((change) =>
    listed[change].map(
      ({ id, category, name }): ChangedElement => ({ id, change, touched: true, category, name, values: [] }),
    ),
  );
  const unavailable = [extras?.record_note, NO_VALUES].filter(Boolean).join(' ');
  return { total, elements, unavailable, transactions: changes.transactions };
};

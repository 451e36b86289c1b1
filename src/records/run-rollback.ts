// What is known of a rollback in a live workshared model, where Revit can report one that undid nothing.
import * as z from 'zod';

const rollbackSchema = z.object({
  outcome: z.enum(['unchecked', 'held', 'survived']),
  /** Those of a sample that are as the run left them. Under `unchecked`, they may have been so before. */
  elements: z
    .array(z.looseObject({ id: z.union([z.number(), z.bigint()]), document: z.string().optional() }))
    .default([]),
});

export const readRollback = (
  extras: Record<string, unknown> | undefined,
): z.infer<typeof rollbackSchema> | undefined =>
  extras?.rollback === undefined ? undefined : rollbackSchema.safeParse(extras.rollback).data;

// The change that carries a plan out, and what it says afterwards.
import * as z from 'zod';
import type { JsonObject } from '../../platform/json.ts';
import { validate } from '../../platform/validate.ts';
import { type Change, describeValue } from './change.ts';
import { listOf } from './edited-cells.ts';
import type { Plan } from './plan.ts';
import { cellName, holdMessage, type Problem } from './problems.ts';
import { valueSchema } from './script.ts';

const reasonSchema = z.enum(['other_model', 'deleted', 'conflict', 'owned', 'stale', 'refused']);
const outcomeSchema = z.object({
  written: z.number(),
  refused: z.array(z.tuple([z.number(), reasonSchema, z.string()])),
  differing: z.array(z.tuple([z.number(), valueSchema])),
});

/** Each old value goes along, so that the run itself refuses one that has changed since the plan. */
export const applyInputs = ({ model, changes }: Plan, title: string, skip: boolean): JsonObject => ({
  ...{ model, title, skip },
  edits: changes.map(({ uid, parameter, unit, from, to }) => [uid, parameter, unit, from, to]),
});

/** The plan, less what the run refused. `wasWritten` is false when that stopped all of it. */
export const afterApplying = (plan: Plan, result: unknown): { plan: Plan; wasWritten: boolean } => {
  const { written, refused, differing } = validate(
    outcomeSchema,
    result,
    'The import gave an unexpected result',
    'internal_error',
  );
  const problems = refused.flatMap(([index, type, detail]): Problem[] => {
    const change = plan.changes[index];
    return change ? [{ ...change.place, type, message: explain(type, detail, change) }] : [];
  });
  const others = differing.flatMap(([index, value]) => {
    const change = plan.changes[index];
    return change ? `${cellName(change.place)} became ${describeValue(value, change.unit)}` : [];
  });
  const notes = others.length > 0 ? [`Revit made other values of some cells: ${listOf(others)}.`] : [];
  const left = new Set(refused.map(([index]) => index));
  const changes = plan.changes.filter((_, index) => !left.has(index));
  return {
    plan: { ...plan, changes, problems: [...plan.problems, ...problems], notes: [...plan.notes, ...notes] },
    wasWritten: written > 0,
  };
};

const explain = (reason: z.infer<typeof reasonSchema>, detail: string, { id, to, unit }: Change): string => {
  if (reason === 'owned' || reason === 'stale') return holdMessage(reason, detail, `Element ${id}`);
  if (reason === 'refused') return `Revit refused ${describeValue(to, unit)}. ${detail}`;
  const event = {
    other_model: 'The model was saved under another name',
    deleted: `Element ${id} was deleted`,
    conflict: 'This value was changed in the model',
  };
  return `${event[reason]} after the plan was made. Import again.`;
};

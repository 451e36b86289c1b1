// The values before and after that a wrapped dry run reports in `extras.diff`.
import * as z from 'zod';
import { count } from '../platform/text.ts';
import type { RunResponse } from './run-response.ts';

const text = z.string().optional().catch(undefined);
const value = z.string().nullable();

const diffSchema = z.object({
  total: z.number().default(0),
  /** Those that the script itself touched come first. */
  elements: z
    .array(
      z.object({
        id: z.union([z.number(), z.bigint()]),
        change: z.enum(['added', 'modified', 'deleted']),
        touched: z.boolean(),
        category: text,
        name: text,
        values: z.array(z.object({ name: z.string(), before: value, after: value })),
      }),
    )
    .default([]),
  note: text,
  /** Why the values could not be had. */
  unavailable: text,
});

export type Diff = z.infer<typeof diffSchema>;

export const readDiff = ({ extras }: RunResponse): Diff | undefined => diffSchema.safeParse(extras?.diff).data;

/** Each line starts with `+`, `-`, `~` or a space. Pass them through `safeText`. */
export const diffLines = ({ total, elements, note, unavailable }: Diff): string[] => {
  if (unavailable) return [`  No values: ${unavailable}`];
  const sideEffects = elements.filter(({ touched }) => !touched);
  return [
    ...elements.filter(({ touched }) => touched).flatMap(elementLines),
    ...(sideEffects.length > 0 ? ['  Side effects:', ...sideEffects.flatMap(elementLines)] : []),
    ...(total > elements.length ? [`  and ${count(total - elements.length, 'more element')}`] : []),
    ...(note ? [`  ${note}`] : []),
    ...(total === 0 ? ['  Nothing would change.'] : []),
  ];
};

const SIGNS = { added: '+', modified: '~', deleted: '-' };

const elementLines = ({ id, change, category, name, values }: Diff['elements'][number]): string[] =>
  [
    `${SIGNS[change]} ${[id, category, name].filter(Boolean).join('  ')}`,
    ...values.flatMap(({ name: label, before, after }) => [
      `-     ${label}: ${before ?? '(empty)'}`,
      `+     ${label}: ${after ?? '(empty)'}`,
    ]),
  ].map((line) => line.replace(/[\r\n]+/g, ' '));

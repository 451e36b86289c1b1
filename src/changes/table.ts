// A record as flat rows, for a spreadsheet.
import type { JsonObject } from '../platform/json.ts';
import type { ChangedElement, ChangeRecord, Value } from './record.ts';

/** One for each value, and one for an element that has none. */
export const flatRows = ({ elements }: ChangeRecord): JsonObject[] =>
  elements.flatMap((element) =>
    (element.values.length > 0 ? element.values : [undefined]).map((value) => flatRow(element, value)),
  );

const flatRow = (element: ChangedElement, value: Value | undefined): JsonObject => ({
  Id: element.id,
  Change: element.change,
  By: element.touched && (element.change === 'added' || !value?.side_effect) ? 'script' : 'side effect',
  Category: element.category ?? null,
  Mark: element.mark ?? null,
  Name: element.name ?? null,
  Type: element.type ?? null,
  Level: element.level ?? null,
  'Instances of this type': element.instances ?? null,
  Value: value?.name ?? null,
  Before: value?.before ?? null,
  After: value?.after ?? null,
  'Exact before': exact(value?.before_exact),
  'Exact after': exact(value?.after_exact),
});

const exact = (value: unknown): unknown => (Array.isArray(value) ? value.join(' ') : (value ?? null));

// Faults that show only when a column's cells are seen together.
import { count } from '../../platform/text.ts';
import { quote } from './cell-values.ts';
import { describeValue, isSameValue, isSettled, type Outcome } from './change.ts';
import { type FileRow, listOf } from './edited-cells.ts';

/** Excel saves a CSV as it shows it, so a number format makes every cell of a column look edited. */
export const withoutRoundings = (outcomes: Outcome[]): Outcome[] => {
  const columns = new Map<string, Outcome[]>();
  for (const outcome of outcomes) if (outcome.edit.separator) add(columns, outcome.edit.code, outcome);
  const rounded = [...columns.values()].filter((column) => {
    const before = new Set(column.map((outcome) => ('change' in outcome ? outcome.change.from : undefined)));
    return before.size > 1 && column.every(isRounding);
  });
  const suspects = new Set(rounded.flat());
  const message =
    'Every edit in this column only rounds its value, as a number format does in a CSV. Remove the format, or if you mean it, save the file as a workbook.';
  return outcomes.map((outcome) => {
    const { row, edit } = outcome;
    return suspects.has(outcome) ? { row, edit, problem: { ...edit.place, type: 'bad_value', message } } : outcome;
  });
};

/** A type's parameter has one value, so all its rows must ask for it, the unedited ones too. Then they are one change. */
export const agreeOnTypes = (outcomes: Outcome[], rows: FileRow[]): Outcome[] => {
  const edited = new Map<string, Outcome[]>();
  const unedited = new Map<string, FileRow[]>();
  for (const outcome of outcomes)
    if (outcome.edit.heading.onType) add(edited, outcome.row.key.type + outcome.edit.code, outcome);
  for (const row of rows)
    for (const code of row.typeColumns)
      if (edited.has(row.key.type + code) && !row.edits.some((edit) => edit.code === code))
        add(unedited, row.key.type + code, row);

  return [...edited].flatMap(([name, group]): Outcome[] => {
    const refused = group.filter((outcome) => 'problem' in outcome);
    const agreed = group.flatMap((outcome) => ('change' in outcome ? [outcome] : []));
    const [first] = agreed;
    if (!first || refused.length > 0) return refused;
    const { change, row, edit } = first;
    const others = agreed.filter((other) => !isSameValue(other.change.to, change.to)).map((other) => other.row);
    const dissent = [...others, ...(isSettled(change) ? [] : (unedited.get(name) ?? []))].map(({ place }) =>
      place.sheet === row.place.sheet ? String(place.row) : `${place.row} of ${place.sheet}`,
    );
    if (dissent.length === 0) return [first];
    const message =
      `This is a parameter of type ${quote(change.type?.name ?? '')}, so ${describeValue(change.to, change.unit)} would affect ` +
      `${count(change.type?.instances ?? 0, 'instance')}, but ${dissent.length === 1 ? 'row' : 'rows'} ${listOf(dissent)} ` +
      `${dissent.length === 1 ? 'has' : 'have'} another value. Give all its rows one value, or give the element a type of its own in Revit.`;
    return [{ row, edit, problem: { ...edit.place, type: 'type_disagreement', message } }];
  });
};

const isRounding = (outcome: Outcome): boolean => {
  const [bare, decimals = ''] = String(outcome.edit.cell).match(/^-?\d+(?:[.,](\d+))?$/) ?? [];
  const { from, to } = 'change' in outcome ? outcome.change : {};
  return (
    Boolean(bare) &&
    typeof from === 'number' &&
    typeof to === 'number' &&
    Math.abs(from - to) <= 0.5001 / 10 ** decimals.length
  );
};

const add = <T>(groups: Map<string, T[]>, name: string, item: T): unknown =>
  groups.get(name)?.push(item) ?? groups.set(name, [item]);

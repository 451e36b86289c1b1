import { quote } from './cell-values.ts';
import type { Edit, FileRow } from './edited-cells.ts';
import { shownValue } from './export-sheet.ts';
import type { Place, Problem } from './problems.ts';
import { cellCode } from './row-key.ts';
import type { Value } from './script.ts';
import { unitLabel } from './units.ts';

/** Values are in the project's unit, which Revit names `unit`. For a type's cell, `id` and `uid` are the type's. */
export type Change = {
  place: Place;
  id: string;
  uid: string;
  parameter: string;
  unit: string;
  from: Value;
  to: Value;
  type?: { name: string; instances: number };
};

/** What one edited cell comes to. */
export type Outcome = { row: FileRow; edit: Edit } & ({ change: Change } | { problem: Problem });

export const describeValue = (value: Value, revitUnit: string): string => {
  if (value === null || value === '') return 'empty';
  return typeof value === 'string' ? quote(value) : `${shownValue(value)} ${unitLabel(revitUnit)}`.trim();
};

export const isSameValue = (one: Value, other: Value): boolean => cellCode('', one) === cellCode('', other);

export const isSettled = ({ from, to }: Change): boolean => isSameValue(from, to);

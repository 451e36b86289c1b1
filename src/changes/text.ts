// A record as plain lines. Pass them through `safeText`.
import { count } from '../platform/text.ts';
import { type Group, groupsOf, labelOfGroup, type Row } from './groups.ts';
import {
  type ChangedElement,
  type ChangeRecord,
  labelOfElement,
  nameOfElement,
  showValue,
  type Value,
} from './record.ts';

const WIDEST_CELL = 48;

export const SIGNS: Record<Group['kind'], string> = {
  cannot: '!',
  differs: '!',
  deleted: '-',
  types: '~',
  values: '~',
  added: '+',
  other: '~',
  side_effects: ' ',
};

/** `most` limits the rows of each group. `whole` says where the rest is. */
export const recordLines = (
  record: ChangeRecord,
  most: number = Number.POSITIVE_INFINITY,
  whole: string = '',
): string[] =>
  [
    ...groupsOf(record).flatMap((group) => {
      const rows = group.kind === 'side_effects' && Number.isFinite(most) ? [] : group.rows.slice(0, most);
      const more = group.rows.length - rows.length;
      return [
        `${SIGNS[group.kind]} ${labelOfGroup(group)}`,
        ...aligned(rows.map((row) => cellsOf(row, group))).map((line) => `    ${line}`),
        ...(more > 0
          ? [`    ${rows.length > 0 ? `and ${count(more, 'more row')}` : count(more, 'row')}${whole && `: ${whole}`}`]
          : []),
      ];
    }),
    ...cautionsOf(record),
    ...(record.total === 0 ? ['Nothing changed.'] : []),
  ].map((line) => line.replace(/[\r\n]+/g, ' '));

/** What the record does not know. */
export const cautionsOf = ({ total, elements, note, unavailable }: ChangeRecord): string[] =>
  [
    total > elements.length && `${count(total - elements.length, 'more element is', 'more elements are')} not listed.`,
    unavailable,
    note,
  ].filter((line) => typeof line === 'string');

const describeValue = (value: Value): string =>
  `${showValue(value.before)} -> ${showValue(value.after)}${describeMove(value)}`;

const describeMove = ({ moved }: Value): string => (moved ? ` (moved by ${moved})` : '');

export const describeElement = (element: ChangedElement): string =>
  [element.id, labelOfElement(element), element.level, element.is_type && describeType(element)]
    .filter(Boolean)
    .join('  ');

export const describeType = ({ instances }: ChangedElement): string =>
  instances === undefined ? 'a type' : `a type of ${count(instances, 'instance')}`;

/** What the run gave an element that it added. */
export const describeGiven = ({ values }: ChangedElement): string =>
  values.flatMap(({ key, name, after }) => (key === 'Name' ? [] : `${name} ${showValue(after)}`)).join(', ');

/** What one run did to one element. */
export const elementLines = (element: ChangedElement): string[] => {
  const { change, touched, values } = element;
  if (change !== 'modified')
    return [[change === 'added' ? 'Added' : 'Deleted', describeGiven(element)].filter(Boolean).join(': ')];
  if (values.length === 0) return [touched ? 'Modified; what changed is not known' : 'Modified as a side effect'];
  return values.map((value) => `${value.name}: ${describeValue(value)}${value.side_effect ? ' (side effect)' : ''}`);
};

const cellsOf = ({ element, value, remark }: Row, { kind }: Group): string[] => {
  const where = element?.is_type ? describeType(element) : element?.level;
  const start = [String(element?.id ?? ''), element?.mark ?? '', element ? nameOfElement(element) : '', where ?? ''];
  if (!value) return [...start, remark ?? (element ? describeGiven(element) : '')];
  return [
    ...start,
    `${kind === 'side_effects' ? `${value.name}: ` : ''}${showValue(value.before)}`,
    `->  ${showValue(value.after)}${describeMove(value)}`,
  ];
};

/** A column that is empty throughout takes no room. */
const aligned = (rows: string[][]): string[] => {
  const widths: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) widths[at] = Math.min(WIDEST_CELL, Math.max(widths[at] ?? 0, cell.length));
  return rows.map((row) =>
    row
      .flatMap((cell, at) => (widths[at] ? cell.padEnd(widths[at]) : []))
      .join('  ')
      .trimEnd(),
  );
};

// A record as a person would tell it: "Mark, on 102 doors". What cannot be taken back comes first, and Revit's own
// doing last.
import { count } from '../platform/text.ts';
import { type ChangedElement, type ChangeRecord, isNotable, type Value } from './record.ts';

/** One value of an element, or the element as a whole. `remark` says how it differs from the preview. */
export type Row = { element?: ChangedElement; value?: Value; remark?: string };

export type Group = {
  kind: (typeof ORDER)[number];
  /** The two read as one phrase. The first is what the eye looks for. */
  subject: string;
  rest: string;
  rows: Row[];
};

const ORDER = ['cannot', 'differs', 'deleted', 'types', 'values', 'added', 'other', 'side_effects'] as const;

export const labelOfGroup = ({ subject, rest }: Group): string => subject + rest;

export const groupsOf = ({ elements, preview, unavailable }: ChangeRecord): Group[] => {
  const found = new Map<string, { kind: Group['kind']; rows: Row[] }>();
  const add = (kind: Group['kind'], row: Row, ...alike: unknown[]): void => {
    const key = [kind, ...alike].join('\n');
    const group = found.get(key) ?? { kind, rows: [] };
    if (group.rows.push(row) === 1) found.set(key, group);
  };
  for (const { element, text } of preview?.differences ?? []) add('differs', { element, remark: text });
  for (const element of elements) {
    const { change, touched, category, is_type, values } = element;
    if (change !== 'modified' || values.length === 0) {
      if (isNotable(element)) add(change === 'modified' ? 'other' : change, { element }, category, is_type, touched);
      else add('side_effects', { element });
      continue;
    }
    for (const value of values) {
      if (touched && !value.side_effect) add(is_type ? 'types' : 'values', { element, value }, category, value.name);
      else add('side_effects', { element, value });
    }
  }
  return [...found.values()]
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || b.rows.length - a.rows.length)
    .map(({ kind, rows }) => ({ kind, ...phrase(kind, rows, unavailable !== undefined), rows: inReadingOrder(rows) }));
};

const phrase = (kind: Group['kind'], rows: Row[], isReported: boolean): Pick<Group, 'subject' | 'rest'> => {
  const elements = [...new Set(rows.flatMap(({ element }) => element ?? []))];
  const what = countOf(elements);
  const isCounted = elements.every(({ instances }) => instances !== undefined);
  const instances = elements.reduce((sum, element) => sum + (element.instances ?? 0), 0);
  const reach = elements[0]?.is_type && isCounted ? `, used by ${count(instances, 'instance')}` : '';
  switch (kind) {
    case 'differs':
      return { subject: 'Not as previewed', rest: `, in ${count(rows.length, 'place')}` };
    case 'deleted':
      return { subject: `${what} deleted`, rest: elements[0]?.touched ? '' : ', along with something else' };
    case 'added':
      return { subject: `${what} added`, rest: reach };
    case 'other':
      return { subject: `${what} modified`, rest: isReported ? '' : `${reach}: what changed is not known` };
    case 'side_effects':
      return { subject: 'Side effects', rest: `, on ${count(elements.length, 'element')}` };
    default:
      return { subject: rows[0]?.value?.name ?? '', rest: `, on ${what}${reach}` };
  }
};

/** Revit names categories in the plural, and in the user's language. Only a plain one ending in s is declined. */
const countOf = (elements: ChangedElement[]): string => {
  const [{ category = 'Elements', is_type } = {}, amount] = [elements[0], elements.length];
  if (!/^[A-Z][a-z]+(?: [A-Z][a-z]+)*(?<=[^s]s)$/.test(category))
    return `${count(amount, is_type ? 'type' : 'element')} of ${category}`;
  const many = category.toLowerCase();
  const one = many.replace(/ies$/, 'y').replace(/(?<=x)es$|s$/, '');
  return is_type ? count(amount, `${one} type`) : count(amount, one, many);
};

const DIGITS = /\d+/g;

/** By level and mark, with D2 before D10. `Intl.Collator` would take longer to start than this takes to run. */
const inReadingOrder = (rows: Row[]): Row[] =>
  rows
    .map((row) => {
      const { level = '', mark = '', name = '' } = row.element ?? {};
      const key = `${row.value ? 0 : 1}${level}\n${mark}\n${name}`;
      return { row, key: key.replace(DIGITS, (digits) => digits.padStart(10, '0')) };
    })
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ row }) => row);

// The change record, as `--json` prints it. Version 0.1.0's `diff` is the same with fewer members.

export type ElementId = number | bigint;

export type Value = {
  name: string;
  /** As Revit displays them. Null is empty. */
  before: string | null;
  after: string | null;
  /** In feet and radians. Missing where the value is not known. */
  before_exact?: unknown;
  after_exact?: unknown;
  /** How far, for a position that moved as a whole. */
  moved?: string;
  /** A parameter's id, `type`, `place`, the name of a property, or `?` and that of a call whose effect was not read. */
  key?: ElementId | string;
  /** It followed from something else that the script did. */
  side_effect?: true;
  read_only?: true;
};

export type ChangedElement = {
  id: ElementId;
  change: 'added' | 'modified' | 'deleted';
  /** By the script itself, as opposed to Revit's regeneration. */
  touched: boolean;
  category?: string;
  /** Its Mark, Type Mark, or room or sheet number. */
  mark?: string;
  name?: string;
  /** "Family: Type". */
  type?: string;
  level?: string;
  is_type?: true;
  instances?: number;
  unique_id?: string;
  /** All of its values were compared, and not only those that the script set. */
  compared?: true;
  values: Value[];
};

export type ChangeRecord = {
  total: number;
  /** Those that the script touched come first. */
  elements: ChangedElement[];
  /** What the record lacks. */
  note?: string;
  /** Why there are no values at all. */
  unavailable?: string;
  document?: { title: string; path: string };
  transactions?: string[];
  commits?: number;
  /** The script did not run to its end. */
  has_failed?: true;
  /** The dry run of the same script that came before it, and where the two disagree. */
  preview?: { request_id: string; at: number; differences?: Difference[] };
};

export type Difference = { element?: ChangedElement; text: string };

export const NOT_KNOWN = '(not known)';

/** Without its mark. An instance is called as its type is, and then the family's name helps. */
export const nameOfElement = ({ name, type, category }: ChangedElement): string =>
  (name && !type?.endsWith(name) ? name : (type ?? category)) ?? '(name not known)';

export const labelOfElement = (element: ChangedElement): string =>
  [element.mark, nameOfElement(element)].filter(Boolean).join(' ');

export const showValue = (text: string | null): string => text ?? '(empty)';

/** Long values, cut around the place where they first differ. */
export const excerpts = ({ before, after }: Value, most: number): Pick<Value, 'before' | 'after'> => {
  const same = sharedStart(before ?? '', after ?? '');
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > most;
  const start = isLong && same > most / 2 ? same - Math.floor(most / 4) : 0;
  const cut = (text: string | null): string | null =>
    text &&
    `${start > 0 ? '…' : ''}${text.slice(start, start + most)}${text.length > start + most ? '…' : ''}`.replace(
      /\p{Cs}/gu,
      '',
    );
  return { before: cut(before), after: cut(after) };
};

const sharedStart = (one: string, other: string): number => {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
};

/** Not to be folded away. A door that went with its wall is as gone as the wall. */
export const isNotable = ({ touched, change, category }: ChangedElement): boolean =>
  touched || (change === 'deleted' && category !== undefined);

const RELEASED_NAMES: Record<string, string> = { place: '(location)', Pinned: '(pinned)' };

/** As a dry run's `diff`, which has its own names for these two. */
export const asDiff = (record: ChangeRecord): ChangeRecord => ({
  ...record,
  elements: record.elements.map((element) => ({
    ...element,
    values: element.values.map((value) => ({ ...value, name: RELEASED_NAMES[String(value.key)] ?? value.name })),
  })),
});

// Reads the file that src/frame/python/record.py writes.
import * as z from 'zod';
import { readIfPresent } from '../platform/files.ts';
import { parsePythonJson } from '../platform/json.ts';
import { type ChangedElement, type ChangeRecord, type ElementId, NOT_KNOWN, type Value } from './record.ts';

const text = z.string().nullable();
const id = z.union([z.number(), z.bigint()]);
const key = z.union([id, z.string()]);

const fileSchema = z.object({
  version: z.literal(1),
  document: z.object({ title: z.string(), path: z.string().catch('') }),
  preview: z.object({ id: z.string(), at: z.number() }).nullable(),
  has_failed: z.boolean(),
  transactions: z.array(z.string()),
  commits: z.number().optional(),
  lacks: z.array(z.string()),
  /** Of parameters, by id. */
  names: z.array(z.tuple([key, text])),
  /** Category, type, level, and whether it is a type. */
  kinds: z.array(z.tuple([text, text, text, z.boolean()])),
  elements: z.custom<unknown[][]>((rows) => Array.isArray(rows) && rows.every(Array.isArray)),
});

/** Then seven cells for each value. There can be 200,000 rows, so they are checked as they are read. */
type Row = [
  id: ElementId,
  change: ChangedElement['change'],
  touched: boolean,
  compared: boolean,
  uniqueId: unknown,
  kind: number | null,
  mark: unknown,
  name: unknown,
  instances: unknown,
  ...values: unknown[],
];

const ROW_CELLS = 9;
const VALUE_CELLS = 7;
const CHANGES = ['added', 'modified', 'deleted'];
const NAMES: Record<string, string> = {
  type: 'Type',
  place: 'Position',
  FacingFlipped: 'Facing flipped',
  HandFlipped: 'Hand flipped',
};

/** Undefined when there is none. With `only`, the other elements are passed over. Throws if it is damaged. */
export const readStored = (file: string, only?: ElementId): ChangeRecord | undefined => {
  const content = readIfPresent(file);
  if (content === undefined) return undefined;
  const { document, preview, transactions, lacks, kinds, ...stored } = fileSchema.parse(parsePythonJson(content));
  const names = new Map<unknown, string | null>(stored.names);
  const rows = stored.elements.filter((row) => only === undefined || row[0] === only);
  const elements = rows.map((row) => toElement(asRow(row), kinds, names));
  return {
    total: stored.elements.length,
    elements: [...elements.filter(({ touched }) => touched), ...elements.filter(({ touched }) => !touched)],
    note: lacks.join(' ') || undefined,
    document,
    transactions,
    commits: stored.commits,
    has_failed: stored.has_failed || undefined,
    preview: preview ? { request_id: preview.id, at: preview.at } : undefined,
  };
};

const asRow = (row: unknown[]): Row => {
  const isWhole = row.length >= ROW_CELLS && (row.length - ROW_CELLS) % VALUE_CELLS === 0;
  if (isWhole && ['number', 'bigint'].includes(typeof row[0]) && CHANGES.includes(String(row[1]))) return row as Row;
  throw new Error('A row of it is not whole.');
};

const toElement = (
  [id, change, touched, compared, uniqueId, kind, mark, name, instances, ...cells]: Row,
  kinds: z.infer<typeof fileSchema>['kinds'],
  names: Map<unknown, string | null>,
): ChangedElement => {
  const [category, type, level, isType] = kinds[kind ?? -1] ?? [];
  const values: Value[] = [];
  for (let at = 0; at < cells.length; at += VALUE_CELLS) values.push(toValue(cells.slice(at, at + VALUE_CELLS), names));
  values.sort((a, b) => Number(a.side_effect ?? 0) - Number(b.side_effect ?? 0) || (a.name < b.name ? -1 : 1));
  return {
    id,
    change,
    touched: touched === true,
    category: textIn(category),
    mark: textIn(mark),
    name: textIn(name),
    type: textIn(type),
    level: textIn(level),
    is_type: isType || undefined,
    instances: typeof instances === 'number' ? instances : undefined,
    unique_id: textIn(uniqueId),
    compared: compared === true || undefined,
    values,
  };
};

const toValue = (cells: unknown[], names: Map<unknown, string | null>): Value => {
  const [key, isOwn, isSettable, before, beforeShown, after, told] = cells;
  const [afterShown, moved] = Array.isArray(told) ? told : [told];
  // Rounding for display can hide a small change.
  const isHidden = beforeShown === afterShown && typeof before === 'number' && typeof after === 'number';
  const shown = (exact: unknown, display: unknown): string | null => {
    if (isUnknown(exact)) return NOT_KNOWN;
    if (typeof display !== 'string' || display === '') return exact === null ? null : String(exact);
    return isHidden ? `${display} (${exact})` : display;
  };
  return {
    name: names.get(key) ?? nameOfKey(String(key)),
    before: shown(before, beforeShown),
    after: shown(after, afterShown),
    before_exact: isUnknown(before) ? undefined : before,
    after_exact: isUnknown(after) ? undefined : after,
    moved: textIn(moved),
    key: key as Value['key'],
    side_effect: isOwn ? undefined : true,
    read_only: isSettable || isUnknown(after) ? undefined : true,
  };
};

/** A key that starts with ? is a call whose effect could not be read. */
const nameOfKey = (key: string): string =>
  Object.hasOwn(NAMES, key) ? String(NAMES[key]) : key.replace(/^\?(.*)/, 'Something else ($1)');

const isUnknown = (exact: unknown): boolean => typeof exact === 'object' && exact !== null && !Array.isArray(exact);

const textIn = (cell: unknown): string | undefined => (typeof cell === 'string' && cell !== '' ? cell : undefined);

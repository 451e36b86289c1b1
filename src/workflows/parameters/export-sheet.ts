// What the export's Python read, as a sheet that can come back.
import * as z from 'zod';
import { Failure } from '../../platform/errors.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { count } from '../../platform/text.ts';
import { validate } from '../../platform/validate.ts';
import { type Cell, type Column, MAX_COLUMNS, type Sheet, toCell } from '../../spreadsheets/sheet.ts';
import {
  FACT_HEADERS,
  foldHeader,
  ID_HEADER,
  INSTANCES_HEADER,
  isOwnHeader,
  KEY_HEADER,
  writeHeader,
} from './headers.ts';
import { cellCode, columnCode, digest, writeKey } from './row-key.ts';
import { idSchema, typeSchema, type Value, valueSchema } from './script.ts';
import { roundForSheet, unitLabel } from './units.ts';

export const MAX_ELEMENTS = 200_000;
/** From here on Excel would save an id to CSV as `1.2E+11`. */
const LONG_ID = 1e11;

const tableSchema = z.object({
  model: z.number(),
  names: z.array(z.string()),
  columns: z.array(
    z.object({ name: z.string(), on_type: z.boolean(), unit: z.string(), writable: z.boolean(), text: z.boolean() }),
  ),
  types: z.array(typeSchema.extend({ values: z.array(valueSchema) })),
  rows: z.array(
    z.tuple([
      idSchema,
      z.string(),
      z.string().nullable(),
      z.string().nullable(),
      z.number().nullable(),
      z.custom<Value[]>(Array.isArray),
    ]),
  ),
});

const resultSchema = z.union([
  z.object({ unknown: z.array(z.string()), what: z.enum(['category', 'parameter']), known: z.array(z.string()) }),
  z.object({ elements: z.number() }),
  tableSchema,
]);

type Table = z.infer<typeof tableSchema>;
type ParameterColumn = Column & { place: number; onType: boolean };

export const exportSheet = (result: unknown, isSelection: boolean): Sheet => {
  const table = validate(resultSchema, result, 'The export gave an unexpected result', 'internal_error');
  if ('unknown' in table) throw unknownNames(table.what, table.unknown, table.known);
  if ('elements' in table) throw wrongCount(table.elements, isSelection);
  const parameters = parameterColumns(table);
  if (parameters.length > MAX_COLUMNS)
    throw new Failure('too_large', `That makes over ${MAX_COLUMNS} columns. Name the parameters that you need.`);
  const hasTypeColumns = parameters.some(({ look }) => look === 'caution');
  const facts = [ID_HEADER, ...FACT_HEADERS, ...(hasTypeColumns ? [INSTANCES_HEADER] : [])];
  const columns: Column[] = [...facts.map((header): Column => ({ header, look: 'muted' })), ...parameters];
  const codes = columns.map(({ header }) => columnCode(header));
  const model = digest(String(table.model));

  const rows = table.rows.map(([id, uid, category, level, typePlace, own]) => {
    const type = table.types[typePlace ?? -1];
    const values: Value[] = [
      id < LONG_ID ? Number(id) : String(id),
      category,
      type?.family ?? null,
      type?.name ?? null,
      level,
    ];
    if (hasTypeColumns) values.push(type?.instances ?? null);
    for (const { place, onType } of parameters) values.push((onType ? type?.values : own)?.[place] ?? null);
    const cells = values.map((value, index) => cellCode(codes[index] ?? '', value)).join('');
    return [...values.map(shownValue), writeKey({ model, element: digest(uid), type: digest(type?.uid ?? ''), cells })];
  });
  const categories = new Set(table.rows.map(([, , category]) => category));
  const name = (categories.size === 1 && [...categories][0]) || 'Elements';
  return { name, columns: [...columns, { header: KEY_HEADER, look: 'hidden' }], rows };
};

export const shownValue = (value: Value): Cell => {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'number' ? roundForSheet(value) : toCell(value);
};

/** In the order asked for, without those that only repeat one of the first columns. */
const parameterColumns = ({ names, columns }: Table): ParameterColumn[] => {
  const lacking = names.filter((name) => !columns.some((column) => column.name === name));
  if (lacking.length > 0) throw unknownNames('parameter', lacking, []);
  const taken = new Set<string>();
  return names.flatMap((wanted) =>
    columns.flatMap(({ name, on_type: onType, unit, writable, text }, place): ParameterColumn[] => {
      if (name !== wanted || (!writable && isOwnHeader(name))) return [];
      let header = writeHeader({ name, unit: unitLabel(unit), onType, isReadOnly: !writable });
      // Revit tells `Mark` from `MARK`, and an import's headers do not. The second is for reading only.
      for (let number = 2; taken.has(foldHeader(header)); number++)
        header = writeHeader({ name: `${name} ${number}`, unit: unitLabel(unit), onType, isReadOnly: true });
      taken.add(foldHeader(header));
      return [{ header, place, onType, isText: text, look: writable ? (onType ? 'caution' : undefined) : 'muted' }];
    }),
  );
};

const unknownNames = (what: 'category' | 'parameter', unknown: string[], known: string[]): Failure => {
  const sentences = unknown.slice(0, 10).map((name) => {
    const nearest = nearestNames(name.replace(/^OST_/i, ''), known, 3).map((each) => `"${each}"`);
    const lack = what === 'category' ? 'The model has no category' : 'None of these elements has a parameter';
    return `${lack} "${name.slice(0, 80)}".${nearest.length > 0 ? ` Did you mean ${nearest.join(' or ')}?` : ''}`;
  });
  const advice =
    what === 'category'
      ? 'Use the name that Revit shows, or one such as OST_Doors.'
      : 'Name no parameters to export them all.';
  return new Failure(`unknown_${what}`, ['No file was written.', ...sentences, advice].join(' '));
};

const wrongCount = (elements: number, isSelection: boolean): Failure => {
  if (elements > 0)
    return new Failure(
      'too_large',
      `That is ${count(elements, 'element')}, and an export takes ${count(MAX_ELEMENTS, 'element')}. Name fewer categories.`,
    );
  const cause = isSelection
    ? 'Nothing of that kind is selected in this model. Select it in Revit first.'
    : 'The model has no elements of that kind.';
  return new Failure('no_elements', `No file was written. ${cause}`);
};

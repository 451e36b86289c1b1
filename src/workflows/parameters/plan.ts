// Compares three things for each edited cell: what was exported, what the file says, and what the model holds now.

import * as z from 'zod';
import { Failure } from '../../platform/errors.ts';
import { type JsonObject, parseJson } from '../../platform/json.ts';
import { count } from '../../platform/text.ts';
import { validate } from '../../platform/validate.ts';
import { REDACTED } from '../../settings/redact.ts';
import { meaningOf, quote } from './cell-values.ts';
import { type Change, describeValue, isSettled, type Outcome } from './change.ts';
import { agreeOnTypes, withoutRoundings } from './column-checks.ts';
import type { Edit, EditedFile, FileRow } from './edited-cells.ts';
import { holdMessage, type Problem } from './problems.ts';
import { cellCode, digest, keyHas } from './row-key.ts';
import { typeSchema, valueSchema } from './script.ts';
import { convert, unitLabel } from './units.ts';

/** What a caller can accept, each of which is otherwise a problem. */
export type Allowances = { overwriteConflicts?: boolean; allowCopy?: boolean };

/** `settled` counts edited cells whose value the model has already. */
export type Plan = { model: number; changes: Change[]; problems: Problem[]; settled: number; notes: string[] };

const MAX_EDITS = 100_000;
const LOCKS: Record<string, string> = {
  read_only: 'Revit does not let this parameter be set on this element.',
  choice: 'This parameter is a choice from a list or another element. Set it in Revit.',
  twins: 'The element has two parameters of this name, so either could be meant. Set it in Revit.',
};

const holdSchema = z.tuple([z.enum(['owned', 'stale']), z.string()]).nullable();
const readingSchema = z.tuple([
  valueSchema,
  z.enum(['text', 'number', 'integer', 'yes_no', 'choice']),
  z.string(),
  z.string().nullable(),
  z.string(),
]);
const stateSchema = z.object({
  model: z.number(),
  types: z.array(typeSchema.extend({ hold: holdSchema })),
  elements: z.array(
    z.tuple([z.string(), holdSchema, z.number().nullable(), z.array(readingSchema.nullable())]).nullable(),
  ),
});

type Holder = Pick<Change, 'id' | 'uid' | 'type'> & { hold: z.infer<typeof holdSchema> };

/** The `inputs` of the query that reads the model. */
export const planInputs = ({ rows }: EditedFile): JsonObject => {
  const edits = rows.reduce((sum, row) => sum + row.edits.length, 0);
  if (edits > MAX_EDITS)
    throw new Failure(
      'too_large',
      `${count(edits, 'cell')} were edited, and an import takes ${count(MAX_EDITS, 'cell')}. Split the file.`,
    );
  const places = new Map<Edit['heading'], number>();
  const placeOf = ({ heading }: Edit): number => places.get(heading) ?? places.set(heading, places.size).size - 1;
  const elements = rows
    .filter(isEdited)
    .map(({ id, edits }) => [parseJson(id.replace(/^0+\B/, '')), edits.map(placeOf)]);
  return { elements, columns: [...places.keys()].map(({ name, onType }) => [name, onType]) };
};

export const makePlan = (file: EditedFile, result: unknown, allowed: Allowances): Plan => {
  const state = validate(stateSchema, result, 'The plan gave an unexpected result', 'internal_error');
  const model = digest(String(state.model));
  const isForeign = ({ key }: FileRow): boolean => key.model !== model && !allowed.allowCopy;
  const problems = [...file.problems, ...foreignRows(file.rows.filter(isForeign))];
  const judged: Outcome[] = [];
  file.rows.filter(isEdited).forEach((row, index) => {
    if (isForeign(row)) return;
    const [uid = '', hold = null, typePlace, readings = []] = state.elements[index] ?? [];
    if (digest(uid) !== row.key.element) {
      const message = uid
        ? `Id ${row.id} now belongs to another element. Export again.`
        : `Element ${row.id} is no longer in the model. Delete the row.`;
      problems.push({ ...row.place, type: 'deleted', message });
      return;
    }
    const type = state.types[typePlace ?? -1];
    row.edits.forEach((edit, at) => {
      if (edit.heading.onType && (!type || digest(type.uid) !== row.key.type)) {
        problems.push({
          ...edit.place,
          type: 'conflict',
          message: `Element ${row.id} has had another type since the export. Export again.`,
        });
        return;
      }
      const holder: Holder =
        edit.heading.onType && type
          ? {
              ...type,
              id: String(type.id),
              type: { name: [type.family, type.name].filter(Boolean).join(': '), instances: type.instances },
            }
          : { id: row.id, uid, hold };
      judged.push({ row, edit, ...judge(row, edit, holder, readings[at] ?? null, allowed) });
    });
  });

  const outcomes = withoutRoundings(judged);
  const all = [
    ...outcomes.filter(({ edit }) => !edit.heading.onType),
    ...agreeOnTypes(
      outcomes,
      file.rows.filter((row) => !isForeign(row)),
    ),
  ];
  const wanted = all.flatMap((outcome) => ('change' in outcome ? [outcome.change] : []));
  // Types first, since a type's new height moves the heads of its instances.
  const changes = wanted.filter((change) => !isSettled(change)).sort((a, b) => Number(!a.type) - Number(!b.type));
  return {
    ...{ model: state.model, changes, settled: wanted.length - changes.length, notes: file.notes },
    problems: [...problems, ...all.flatMap((outcome) => ('problem' in outcome ? [outcome.problem] : []))],
  };
};

const isEdited = ({ edits }: FileRow): boolean => edits.length > 0;

/** One problem for each sheet, at the first such row. */
const foreignRows = (rows: FileRow[]): Problem[] =>
  [...new Set(rows.map(({ place }) => place.sheet))].flatMap((sheet) => {
    const own = rows.filter(({ place }) => place.sheet === sheet);
    const message = `${count(own.length, 'row')} from here on came from another model. Open that one. If this is a copy of it, or it was moved, add --allow-copy (over MCP, allow: ["copy"]).`;
    return own.slice(0, 1).map(({ place }): Problem => ({ ...place, type: 'other_model', message }));
  });

const judge = (
  { key }: FileRow,
  edit: Edit,
  { id, uid, type, hold }: Holder,
  reading: z.infer<typeof readingSchema> | null,
  { overwriteConflicts }: Allowances,
): { change: Change } | { problem: Problem } => {
  const { place, heading } = edit;
  const refuse = (kind: Problem['type'], message: string): { problem: Problem } => ({
    problem: { ...place, type: kind, message },
  });
  const what = type ? `Type ${quote(type.name)}` : `Element ${id}`;
  if (!reading) return refuse('read_only', `${what} has no parameter ${quote(heading.name)}. Empty the cell.`);
  const [from, kind, unit, lock, parameter] = reading;
  if (lock) return refuse('read_only', LOCKS[lock] ?? lock);
  const scale = convert(1, heading.unit, unitLabel(unit));
  if (scale === undefined)
    return refuse(
      'conflict',
      `The model has this in ${unitLabel(unit) || 'no unit'}, and the column does not. Export again.`,
    );
  const current = typeof from === 'number' ? from / scale : from;
  const meaning = meaningOf(edit, kind, current);
  if ('fault' in meaning) return refuse('bad_value', meaning.fault);
  const to = typeof meaning.value === 'number' ? meaning.value * scale : meaning.value;
  const change = { place, id, uid, parameter, unit, from, to, ...(type && { type }) };
  if (isSettled(change)) return { change };
  if (typeof to === 'string' && to.includes(`${REDACTED}/`))
    return refuse(
      'bad_value',
      'The office policy has hidden a folder in this text. Type the whole path, or leave the cell as it was.',
    );
  if (!overwriteConflicts && !keyHas(key, cellCode(edit.code, current))) {
    const values = `The model now has ${describeValue(from, unit)}, and the file ${describeValue(to, unit)}`;
    return refuse(
      'conflict',
      `${what} was changed since the export. ${values}. Export again, or add --overwrite-conflicts (over MCP, allow: ["conflicts"]).`,
    );
  }
  return hold ? refuse(hold[0], holdMessage(...hold, what)) : { change };
};

// A schedule's definition is kept by python/schedules.py. This works out its table.
import { builtInsOf } from '../ifc/built-ins.ts';
import { materialFields } from '../ifc/drawing-built-ins.ts';
import { append } from '../ifc/relations.ts';
import { elevationOf } from './blank.ts';
import type { ParameterValue, UnitKind } from './data.ts';
import { displayMeasure, displayValue } from './display.ts';
import type { Document } from './document.ts';
import { type ModelElement, parameterId, slotOfId } from './element.ts';
import { compileFilter } from './filters.ts';
import { noteGaps } from './gaps.ts';
import { roomBeside } from './hosting.ts';
import { materialQuantity } from './materials.ts';
import { readValue } from './values.ts';
import { type ScheduleField, scheduleOf } from './views.ts';

type Cell = { value: ParameterValue; text: string; unit?: UnitKind };
type Schedulable = Pick<ScheduleField, 'type' | 'parameter' | 'name'> & { isNumber?: boolean };

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

export const schedulableFields = (document: Document, schedule: ModelElement): Schedulable[] => {
  const { category, IsMaterialTakeoff } = scheduleOf(schedule);
  const members = document.elements.all().filter((each) => each.category === category && each.className !== 'Family');
  const className = { OST_Rooms: 'Room', OST_Sheets: 'ViewSheet', OST_Views: 'ViewPlan' }[category] ?? 'FamilyInstance';
  const layouts = new Map([[builtInsOf(className, category) as ModelElement['parameters'], false]]);
  for (const { parameters, isType } of members) layouts.set(parameters, isType === true);
  const fields = new Map<number, Schedulable>();
  for (const [parameters, isType] of layouts) {
    for (const definition of parameters.filter(({ isUnlisted }) => !isUnlisted)) {
      const [parameter, type] = [parameterId(definition), isType ? 'ElementType' : 'Instance'];
      if (!fields.has(parameter))
        fields.set(parameter, { type, parameter, name: definition.name, isNumber: definition.storage === 'Double' });
    }
  }
  const ofRoom = builtInsOf('Room', 'OST_Rooms').filter(({ name }) => name === 'Name' || name === 'Number');
  const sides = /^OST_(Doors|Windows)$/.test(category) ? ['From', 'To'] : [];
  const beside = sides.flatMap((side) =>
    ofRoom.map((each) => ({ type: `${side}Room`, parameter: parameterId(each), name: `${side} Room: ${each.name}` })),
  );
  const ofMaterial = (IsMaterialTakeoff ? materialFields : []).map((each) => ({
    ...{ type: each.unit ? 'MaterialQuantity' : 'Material', parameter: parameterId(each) },
    ...{ name: each.name, isNumber: each.unit !== undefined },
  }));
  return [
    ...fields.values(),
    ...beside,
    ...ofMaterial,
    { type: 'Count', parameter: -1, name: 'Count', isNumber: true },
  ];
};

const tables = new WeakMap<ModelElement, { version: number; rows: string[][] }>();

/** The body's rows: the headings, a blank row, and then the elements. Scripts read it cell by cell. */
export const scheduleRows = (document: Document, schedule: ModelElement): string[][] => {
  const { version } = document.elements;
  const known = tables.get(schedule);
  const rows = known?.version === version ? known.rows : tabulate(document, schedule);
  tables.set(schedule, { version, rows });
  return rows;
};

const tabulate = (document: Document, schedule: ModelElement): string[][] => {
  const {
    category,
    fields,
    sorts,
    IsMaterialTakeoff,
    IsItemized = true,
    ShowHeaders = true,
    ShowGrandTotal,
  } = scheduleOf(schedule);
  const members = document.elements.all().filter(compileFilter(document, { kind: 'view', id: schedule.id }));
  noteGaps(document, { kind: 'category', names: [category] }, members, true);
  const columnOf = (id: number): number => fields.findIndex((field) => field.id === id);
  const shown = fields.flatMap((field, column) => (field.IsHidden ? [] : [{ ...field, column }]));
  const records = members.flatMap((element) =>
    [...new Set(IsMaterialTakeoff ? element.materialIds : [-1])].map((materialId) =>
      fields.map((field) =>
        field.type.startsWith('Material')
          ? materialCell(document, element, materialId, field)
          : cellOf(document, element, field),
      ),
    ),
  );
  for (const { field, SortOrder } of sorts.toReversed()) {
    const column = columnOf(field);
    records.sort((a, b) => (SortOrder === 'Descending' ? -1 : 1) * compare(document, a[column], b[column]));
  }
  const merged = (group: Cell[][], label?: string): string[] =>
    shown.map(({ column, type, DisplayType }, index) => {
      const cells = group.flatMap((record) => record[column] ?? []);
      if (label !== undefined && index === 0) return label;
      if (DisplayType === 'Totals' || (type === 'Count' && label === undefined)) {
        return displayMeasure(
          document,
          cells[0]?.unit,
          cells.reduce((sum, { value }) => sum + (Number(value) || 0), 0),
        );
      }
      return label === undefined && cells.every(({ text }) => text === cells[0]?.text) ? (cells[0]?.text ?? '') : '';
    });
  const body = (group: Cell[][], depth: number): string[][] => {
    const sort = sorts[depth];
    if (!sort) return IsItemized ? group.map((record) => merged([record])) : [merged(group)].slice(0, group.length);
    const parts = new Map<string, Cell[][]>();
    for (const record of group) append(parts, record[columnOf(sort.field)]?.text ?? '', record);
    return [...parts].flatMap(([title, part]) => [
      ...(sort.ShowHeader ? [shown.map((_, index) => (index === 0 ? title : ''))] : []),
      ...body(part, depth + 1),
      ...(sort.ShowFooter ? [merged(part, `${title}: ${part.length}`)] : []),
      ...(sort.ShowBlankLine ? [shown.map(() => '')] : []),
    ]);
  };
  return [
    ...(ShowHeaders ? [shown.map(({ ColumnHeading, name }) => ColumnHeading ?? name), shown.map(() => '')] : []),
    ...body(records, 0),
    ...(ShowGrandTotal ? [merged(records, `Grand total: ${records.length}`)] : []),
  ];
};

const cellOf = (document: Document, element: ModelElement, { type, parameter }: ScheduleField): Cell => {
  if (type === 'Count') return { value: 1, text: '1' };
  const owners = /^(From|To)Room$/.test(type)
    ? [document.elements.get(roomBeside(document, element, type === 'ToRoom' ? 1 : -1))]
    : [element, document.elements.get(element.typeId)];
  for (const owner of owners) {
    const slot = owner && slotOfId(owner, parameter);
    if (!owner || slot === undefined) continue;
    const value = readValue(document, owner, slot);
    return { value, text: displayValue(document, owner, slot) ?? '', unit: owner.parameters[slot]?.unit };
  }
  return { value: null, text: '' };
};

const materialCell = (
  document: Document,
  element: ModelElement,
  materialId: number,
  { parameter }: ScheduleField,
): Cell => {
  const { unit } = materialFields.find((each) => parameterId(each) === parameter) ?? {};
  if (!unit) return { value: null, text: document.elements.get(materialId)?.name ?? '' };
  const value = materialQuantity(document, element, materialId, unit === 'area' ? 'AREA' : 'VOLUME');
  return { value, unit, text: displayMeasure(document, unit, value) };
};

/** Levels are sorted by height, and sizes by number. */
const compare = ({ elements }: Document, a: Cell | undefined, b: Cell | undefined): number => {
  const [first, second] = [a, b].map((cell) => {
    if (typeof cell?.value !== 'number') return undefined;
    const level = cell.unit ? undefined : elements.get(cell.value);
    return level ? (level.className === 'Level' ? elevationOf(level) : undefined) : cell.value;
  });
  return first !== undefined && second !== undefined ? first - second : inOrder(a?.text ?? '', b?.text ?? '');
};

// The host repeats each parameter's definition, and many values, for every element. This says each once.
import * as z from 'zod';
import { isJsonObject, type JsonObject, stringifyJson } from '../platform/json.ts';

const parameterSchema = z.looseObject({
  name: z.string().catch(''),
  display: z.unknown().optional(),
  value: z.unknown().optional(),
  read_only: z.boolean().optional().catch(undefined),
  builtin: z.string().optional().catch(undefined),
});
const elementSchema = z.looseObject({
  parameters: z.array(parameterSchema).nullish(),
  link: z.looseObject({ ids: z.array(z.unknown()) }).nullish(),
});
const answerSchema = z.looseObject({ elements: z.array(elementSchema) });

type Element = z.infer<typeof elementSchema>;
type Parameter = z.infer<typeof parameterSchema>;

/** One parameter across the elements. Two that share a name get `Name` and `Name #2` as labels. */
type Column = { label: string; definition: string; cells: Map<number, Parameter> };

const LEGEND = 'Feet and radians. A parameter is its value, or [value, as displayed].';
const SHARING_FROM = 3;
const MANY_FROM = 10;

/**
 * `names` narrows the parameters to those with these names or BuiltInParameter names. `typesAnswer` is the host's
 * answer for `typesToAsk`.
 */
export const compactElements = (answer: JsonObject, names?: string[], typesAnswer?: JsonObject): JsonObject => {
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success) return answer;
  const { elements, ...rest } = parsed.data;
  const lists = elements.map(({ parameters }) =>
    parameters?.filter((one) => names?.some((name) => isCalled(one, name)) ?? true),
  );
  const columns = columnsOf(lists);
  const described = [...lists.keys()].filter((index) => lists[index]);
  const isMany = elements.length >= MANY_FROM;
  const types = isMany ? groupByType(elements, described) : [];
  const shared = columns.filter((column) => described.length >= SHARING_FROM && isSameIn(column, described));
  const unshared = columns.filter((column) => !shared.includes(column));
  const byType = unshared.filter(
    (column) => types.length > 0 && types.every(([, members]) => isSameIn(column, members)),
  );
  const own = unshared.filter((column) => !byType.includes(column));
  const partlyReadOnly = columns.filter((column) => !isReadOnly(column));

  return withoutEmpty({
    ...rest,
    legend: LEGEND,
    elements: elements.map(({ parameters, link, location, bounding_box, ...element }, index) =>
      withoutEmpty({
        ...element,
        location: rounded(location),
        bounding_box: rounded(bounding_box),
        parameters: valuesAt(own, index),
        read_only: partlyReadOnly.filter(({ cells }) => cells.get(index)?.read_only).map(({ label }) => label),
        link: isMany ? undefined : joinLinks([link]),
      }),
    ),
    link: isMany ? joinLinks(elements.map(({ link }) => link)) : undefined,
    parameters_of_every_element: valuesAt(shared, described[0] ?? 0),
    parameters_of_every_element_of_type:
      byType.length > 0
        ? Object.fromEntries(types.map(([id, [first = 0]]) => [id, valuesAt(byType, first)]))
        : undefined,
    definitions: definitionsOf(columns),
    ...(names && fromTypes(elements, names, answerSchema.safeParse(typesAnswer).data?.elements)),
  });
};

/** The ids of the types whose elements lack one of the names. */
export const typesToAsk = (answer: JsonObject, names: string[]): unknown[] => [
  ...lackingByType(answerSchema.safeParse(answer).data?.elements ?? [], names).keys(),
];

const lackingByType = (elements: Element[], names: string[]): Map<unknown, string[]> => {
  const lacking = new Map<unknown, string[]>();
  for (const element of elements) {
    const missing = names.filter((name) => !has(element, name));
    const id = isJsonObject(element.type) ? element.type.id : undefined;
    if (id != null && missing.length > 0) lacking.set(id, [...(lacking.get(id) ?? []), ...missing]);
  }
  return lacking;
};

/** A name is said not to exist only once the types have been seen too. */
const fromTypes = (elements: Element[], names: string[], types: Element[] | undefined): JsonObject => {
  const lacking = lackingByType(elements, names);
  const missing = names.filter((name) => ![...elements, ...(types ?? [])].some((element) => has(element, name)));
  if (lacking.size === 0) return { no_such_parameter: missing };
  if (!types) {
    const note = 'Their types were not read: inspect the type ids for these.';
    return { not_on_these_elements: { names: [...new Set([...lacking.values()].flat())], note } };
  }
  const columns = columnsOf(
    types.map(({ id, parameters }) =>
      parameters?.filter((one) => lacking.get(id)?.some((name) => isCalled(one, name))),
    ),
  );
  return {
    type_parameters: withoutEmpty(Object.fromEntries(types.map(({ id }, index) => [id, valuesAt(columns, index)]))),
    type_definitions: definitionsOf(columns),
    no_such_parameter: missing,
  };
};

const definitionsOf = (columns: Column[]): JsonObject =>
  Object.fromEntries(
    columns.map((column) => [column.label, column.definition + (isReadOnly(column) ? ' read_only' : '')]),
  );

const has = ({ parameters }: Element, name: string): boolean => parameters?.some((one) => isCalled(one, name)) ?? false;

const isCalled = (parameter: Parameter, name: string): boolean =>
  [parameter.name, parameter.builtin].some((known) => known?.toLowerCase() === name.trim().toLowerCase());

const columnsOf = (lists: (Parameter[] | undefined)[]): Column[] => {
  const byName = new Map<string, Column[]>();
  for (const [index, list] of lists.entries()) {
    for (const parameter of list ?? []) {
      const { name, display, value, read_only, ...facts } = parameter;
      const definition = Object.values(facts)
        .flatMap((fact) => (fact == null ? [] : typeof fact === 'string' ? fact : stringifyJson(fact)))
        .join(' ');
      const namesakes = byName.get(name) ?? [];
      byName.set(name, namesakes);
      let column = namesakes.find((known) => known.definition === definition && !known.cells.has(index));
      if (!column) {
        column = {
          label: namesakes.length > 0 ? `${name} #${namesakes.length + 1}` : name,
          definition,
          cells: new Map(),
        };
        namesakes.push(column);
      }
      column.cells.set(index, parameter);
    }
  }
  return [...byName.values()].flat();
};

const cellOf = ({ value = null, display }: Parameter): unknown =>
  display == null || display === String(value ?? '') ? value : [value, display];

const valuesAt = (columns: Column[], index: number): JsonObject =>
  Object.fromEntries(
    columns.flatMap(({ label, cells }) => {
      const parameter = cells.get(index);
      return parameter ? [[label, cellOf(parameter)]] : [];
    }),
  );

/** Whether these elements all have the same value, or all lack the parameter. */
const isSameIn = ({ cells }: Column, members: number[]): boolean =>
  new Set(members.map((index) => cells.get(index)).map((parameter) => parameter && stringifyJson(cellOf(parameter))))
    .size === 1;

/** The elements of each type id. None when an element has no type, or too few share one for it to pay. */
const groupByType = (elements: Element[], described: number[]): [typeId: string, members: number[]][] => {
  const groups = new Map<string, number[]>();
  for (const index of described) {
    const type = elements[index]?.type;
    if (!isJsonObject(type)) return [];
    groups.set(String(type.id), [...(groups.get(String(type.id)) ?? []), index]);
  }
  return groups.size * 2 <= described.length ? [...groups] : [];
};

/** The agent sends a link back as JSON, which would round a long id. */
const joinLinks = (links: Element['link'][]): JsonObject | undefined => {
  const first = links.find(Boolean);
  const ids = links.flatMap((link) => link?.ids ?? []).map((id) => (typeof id === 'bigint' ? String(id) : id));
  return first ? { ...first, ids } : undefined;
};

/** A millionth of a foot is far below Revit's tolerance, and halves the digits. */
const rounded = (geometry: unknown): unknown =>
  JSON.parse(stringifyJson(geometry), (_, value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value));

const isReadOnly = ({ cells }: Column): boolean => [...cells.values()].every((parameter) => parameter.read_only);

const withoutEmpty = (members: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(members).filter(
      ([, value]) => value != null && !(typeof value === 'object' && Object.keys(value).length === 0),
    ),
  );

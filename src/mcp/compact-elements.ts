// The host repeats each parameter's definition, and many values, for every element. This says each once.
import * as z from 'zod';
import { type JsonObject, stringifyJson } from '../platform/json.ts';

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

type Parameter = z.infer<typeof parameterSchema>;

/** One parameter across the elements. Two that share a name get `Name` and `Name #2` as labels. */
type Column = { label: string; definition: string; cells: Map<number, Parameter> };

const LEGEND = 'Feet and radians. A parameter is its value, or [value, as displayed].';
const SHARING_FROM = 3;

/** `names` narrows the parameters to those with these names or BuiltInParameter names. */
export const compactElements = (answer: JsonObject, names?: string[]): JsonObject => {
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success) return answer;
  const { elements, ...rest } = parsed.data;
  const lists = elements.map(({ parameters }) =>
    parameters?.filter((one) => names?.some((name) => isCalled(one, name)) ?? true),
  );
  const columns = columnsOf(lists);
  const described = lists.filter(Boolean).length;
  const shared = columns.filter((column) => described >= SHARING_FROM && isShared(column, described));
  const own = columns.filter((column) => !shared.includes(column));
  const partlyReadOnly = columns.filter((column) => !isReadOnly(column));

  return withoutEmpty({
    ...rest,
    legend: LEGEND,
    elements: elements.map(({ link, ...element }, index) =>
      withoutEmpty({
        ...element,
        parameters: valuesAt(own, index),
        read_only: partlyReadOnly.filter(({ cells }) => cells.get(index)?.read_only).map(({ label }) => label),
        // The agent sends the link back as JSON, which would round a long id.
        link: link && { ...link, ids: link.ids.map((id) => (typeof id === 'bigint' ? String(id) : id)) },
      }),
    ),
    parameters_of_every_element: valuesAt(shared, lists.findIndex(Boolean)),
    definitions: Object.fromEntries(
      columns.map((column) => [column.label, column.definition + (isReadOnly(column) ? ' read_only' : '')]),
    ),
    no_such_parameter: names?.filter((name) => !lists.some((list) => list?.some((one) => isCalled(one, name)))),
  });
};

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

const isShared = ({ cells }: Column, described: number): boolean =>
  cells.size === described &&
  new Set([...cells.values()].map((parameter) => stringifyJson(cellOf(parameter)))).size === 1;

const isReadOnly = ({ cells }: Column): boolean => [...cells.values()].every((parameter) => parameter.read_only);

const withoutEmpty = (members: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(members).filter(
      ([, value]) => value != null && !(typeof value === 'object' && Object.keys(value).length === 0),
    ),
  );

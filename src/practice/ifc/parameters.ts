import type { ElementData, ParameterDefinition, ParameterValue } from '../model/data.ts';
import type { Property } from './properties.ts';
import { remember } from './relations.ts';

/** Values for built-in parameters, by their display names. */
export type Facts = Record<string, ParameterValue | undefined>;

export type ParameterSources = {
  builtIns: ParameterDefinition[];
  properties: Property[];
  /** These overrule the properties. */
  known?: Facts;
  /** These stand in when no property has the value. */
  derived?: Facts;
};

/** Gives the function that makes an element's parameters. Like elements share one list of definitions. */
export const parameterMaker = (
  isFromRevit: boolean,
): ((sources: ParameterSources) => Pick<ElementData, 'parameters' | 'values'>) => {
  const custom = new Map<string, ParameterDefinition>();
  const layouts: Layout = { next: new Map() };
  return ({ builtIns, properties, known = {}, derived = {} }) => {
    const definitions = [...builtIns];
    const translated = new Set<Property>();
    const values = builtIns.map((definition): ParameterValue => {
      const source = sourceOf(definition, properties);
      if (source && TRANSLATIONS.has(source.name)) translated.add(source);
      const value = known[definition.name] ?? source?.value ?? derived[definition.name];
      return value ?? (definition.storage === 'ElementId' ? -1 : null);
    });
    const positions = new Map(definitions.map(({ name }, position) => [name, position]));
    for (const property of properties) {
      const { set, storage, unit, value, isQuantity } = property;
      const taken = isQuantity ? undefined : positions.get(property.name);
      const isRestated = taken !== undefined && (values[taken] === value || (isFromRevit && property.name in known));
      if (isRestated || translated.has(property)) continue;
      // A door's Width is on its type in Revit, so a quantity must not answer to that name.
      const name = isQuantity || taken !== undefined ? `${set}.${property.name}` : property.name;
      if (positions.has(name)) continue;
      positions.set(name, values.length);
      const key = `${storage} ${unit} ${isQuantity} ${name}`;
      definitions.push(remember(custom, key, () => ({ name, storage, ...(unit && { unit }), readOnly: isQuantity })));
      values.push(value);
    }
    let layout = layouts;
    for (const definition of definitions) layout = remember(layout.next, definition, () => ({ next: new Map() }));
    layout.definitions ??= definitions;
    return { parameters: layout.definitions, values };
  };
};

/** The property that holds a built-in parameter's value: Revit's own if it was exported, or else the standard one. */
const sourceOf = ({ name, storage, unit }: ParameterDefinition, properties: Property[]): Property | undefined => {
  const fits = (property: Property): boolean =>
    property.storage === storage && property.unit === unit && property.value !== null;
  const own = properties.find((property) => property.name === name && !property.isQuantity && fits(property));
  if (own) return own;
  for (const other of OTHER_NAMES[name] ?? []) {
    const found = properties.find((property) => property.name === other && fits(property));
    if (found) return found;
  }
  return undefined;
};

type Layout = { next: Map<ParameterDefinition, Layout>; definitions?: ParameterDefinition[] };

// Revit exports its own property sets in the language that it runs in.
const MARK = ['Kennzeichen', 'Identifiant', 'Marca', 'Contrassegno', 'Марка', '标记', 'マーク'];
const COMMENTS = ['Kommentare', 'Commentaires', 'Comentarios', 'Commenti', 'Комментарии', '注释', 'コメント'];
const TRANSLATIONS = new Set([...MARK, ...COMMENTS]);

const OTHER_NAMES: Record<string, string[]> = {
  Mark: MARK,
  Comments: COMMENTS,
  Area: ['NetFloorArea', 'NetSideArea', 'NetArea'],
  'Unconnected Height': ['Height'],
  Volume: ['NetVolume'],
  Perimeter: ['NetPerimeter', 'Perimeter'],
  'Fire Rating': ['FireRating'],
  Structural: ['LoadBearing'],
  Model: ['ModelLabel', 'ModelReference'],
  'Floor Finish': ['FloorCovering'],
  'Wall Finish': ['WallCovering'],
  'Ceiling Finish': ['CeilingCovering'],
};

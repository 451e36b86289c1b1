import type { ElementData, ParameterDefinition, ParameterValue } from '../model/data.ts';
import { inEnglish } from './languages.ts';
import type { Property } from './properties.ts';
import { remember } from './relations.ts';

/** Values for built-in parameters, by their display names. */
export type Facts = Record<string, ParameterValue | undefined>;

export type ParameterSources = {
  builtIns: ParameterDefinition[];
  properties: Property[];
  /** These overrule the properties. Null is "not given". */
  known?: Facts;
  /** What the file says elsewhere. These stand in when no property has the value. */
  stated?: Facts;
  /** The last resort: what was worked out, and so may differ from Revit's own value. */
  measured?: Facts;
  /** Leaves areas and volumes to be measured from the geometry. */
  distrustsQuantities?: boolean;
};

type Parameters = Pick<ElementData, 'parameters' | 'values' | 'measured'>;

/** Gives the function that makes an element's parameters. Like elements share one list of definitions. */
export const parameterMaker = (isFromRevit: boolean): ((sources: ParameterSources) => Parameters) => {
  const variants = new Map<string, ParameterDefinition>();
  const layouts: Layout = { next: new Map() };
  return ({ builtIns, properties, known = {}, stated = {}, measured = {}, distrustsQuantities }) => {
    const definitions = [...builtIns];
    const used = new Set<Property>();
    const measuredSlots: number[] = [];
    const byName = new Map<string, Property[]>();
    for (const property of properties) remember(byName, property.name, () => []).push(property);
    const values = builtIns.map((definition, slot): ParameterValue => {
      const { name, builtIn } = definition;
      const own = ownProperty(definition, byName);
      if (own && (isFromRevit || own.native)) used.add(own);
      const alias = own && (own.native ?? own.name);
      if (alias && alias !== name)
        definitions[slot] = remember(variants, `${builtIn} ${alias}`, () => ({ ...definition, alias }));
      if (known[name] !== undefined) return known[name];
      const exported = (own && valueIn(own, definition)) ?? standardValue(definition, byName, SAME_AS) ?? stated[name];
      const value =
        exported ??
        (distrustsQuantities && /^(Area|Volume)$/.test(name)
          ? undefined
          : standardValue(definition, byName, CLOSE_TO)) ??
        measured[name];
      if (exported === undefined && value !== undefined) measuredSlots.push(slot);
      return value ?? null;
    });
    const positions = new Map(builtIns.map(({ name }, slot) => [name, slot]));
    for (const property of properties) {
      const { set, storage, unit, value, isQuantity, native = property.name } = property;
      const taken = isQuantity ? undefined : positions.get(native);
      const isRestated = taken !== undefined && (values[taken] === value || (isFromRevit && native in known));
      if (isRestated || (used.has(property) && (taken === undefined || values[taken] !== null))) continue;
      // A door's Width is on its type in Revit, so a quantity must not answer to that name.
      const name = isQuantity || taken !== undefined ? `${set}.${native}` : native;
      if (positions.has(name)) continue;
      positions.set(name, values.length);
      const make = (): ParameterDefinition => ({
        name,
        storage,
        ...(unit && { unit }),
        readOnly: isQuantity,
        group: groupOf(set),
      });
      definitions.push(remember(variants, `${storage} ${unit} ${isQuantity} ${set} ${name}`, make));
      values.push(value);
    }
    let layout = layouts;
    for (const definition of definitions) layout = remember(layout.next, definition, () => ({ next: new Map() }));
    layout.definitions ??= definitions;
    return { parameters: layout.definitions, values, measured: measuredSlots.length > 0 ? measuredSlots : undefined };
  };
};

/** The group in which Revit lists a property, such as `Constraints`. */
export const groupOf = (set: string): string => inEnglish(set.replace(/^PSet_Revit_(?:Type_)?|\(Type\)$/g, ''));

type Layout = { next: Map<ParameterDefinition, Layout>; definitions?: ParameterDefinition[] };

type ByName = Map<string, Property[]>;

/** References and choices are exported as text. */
const fits = ({ storage, unit, choices }: ParameterDefinition, property: Property): boolean =>
  property.value !== null &&
  (property.storage === storage
    ? property.unit === unit
    : property.storage === 'String' && (choices !== undefined || storage === 'ElementId'));

const ownProperty = (definition: ParameterDefinition, byName: ByName): Property | undefined => {
  const found = (byName.get(definition.name) ?? byName.get(FORMER_NAMES[definition.name] ?? ''))?.filter(
    (property) => !property.isQuantity && fits(definition, property),
  );
  return found?.find(({ native }) => !native) ?? found?.[0];
};

const valueIn = ({ value }: Property, { storage, choices }: ParameterDefinition): ParameterValue | undefined => {
  if (typeof value !== 'string' || storage === 'String') return value;
  const choice = choices?.indexOf(inEnglish(value)) ?? -1;
  return choice < 0 ? undefined : choice;
};

const standardValue = (
  definition: ParameterDefinition,
  byName: ByName,
  names: Record<string, string[]>,
): ParameterValue | undefined =>
  names[definition.name]?.flatMap((name) => byName.get(name) ?? []).find((property) => fits(definition, property))
    ?.value;

const FORMER_NAMES: Record<string, string> = { 'Elevation from Level': 'Elevation', 'Offset from Host': 'Offset' };

/** IFC's standard properties that hold a parameter's very value. */
const SAME_AS: Record<string, string[]> = {
  'Fire Rating': ['FireRating'],
  Model: ['ModelLabel', 'ModelReference'],
  'Floor Finish': ['FloorCovering'],
  'Wall Finish': ['WallCovering'],
  'Ceiling Finish': ['CeilingCovering'],
  'Actual Riser Height': ['RiserHeight'],
  'Actual Tread Depth': ['TreadLength'],
};

/** Those that the exporter works out by IFC's rules, which are not Revit's. */
const CLOSE_TO: Record<string, string[]> = {
  Area: ['NetFloorArea', 'NetSideArea', 'NetArea'],
  'Unconnected Height': ['Height'],
  Volume: ['NetVolume'],
  Perimeter: ['NetPerimeter', 'Perimeter'],
  Structural: ['LoadBearing'],
  'Actual Number of Risers': ['NumberOfRiser'],
};

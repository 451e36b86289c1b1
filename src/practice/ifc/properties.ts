import type { ParameterDefinition, ParameterValue } from '../model/data.ts';
import { inEnglish } from './languages.ts';
import { remember } from './relations.ts';
import { type Attribute, type Line, members, numeric, type Step, scalar } from './step.ts';
import { type Dimension, type Units, unitFactor } from './units.ts';

/** A property or quantity, in Revit's storage types and units. `native` is its name if that is not the English one. */
export type Property = Value & { set: string; name: string; native?: string; isQuantity: boolean };
type Value = Pick<ParameterDefinition, 'storage' | 'unit'> & { value: ParameterValue };

/** Gives the function that reads property sets by their lines. Exporters share lines, so each is read once. */
export const propertyReader = (step: Step, units: Units): ((sets: number[] | undefined) => Property[]) => {
  const knownSets = new Map<number, Property[]>();
  const knownProperties = new Map<number, Omit<Property, 'set'>[]>();
  const readSet = (id: number): Property[] => {
    const line = step.line(id);
    const list = LIST_POSITIONS[line?.entity ?? ''];
    if (!line || !list) return [];
    const set = line.text(2) ?? line.entity;
    return line
      .numbers(list)
      .flatMap((member) => remember(knownProperties, member, () => readProperty(step.line(member), units)))
      .map(({ name, storage, unit, value, isQuantity }) => {
        const english = inEnglish(name);
        return { set, name: english, native: english === name ? undefined : name, storage, unit, value, isQuantity };
      });
  };
  return (sets = []): Property[] => sets.flatMap((id) => remember(knownSets, id, () => readSet(id)));
};

/** The value of the first property with this name, not counting quantities. */
export const propertyValue = (properties: Property[], name: string): ParameterValue | undefined =>
  properties.find((property) => property.name === name && !property.isQuantity)?.value;

const LIST_POSITIONS: Record<string, number> = { IfcPropertySet: 4, IfcElementQuantity: 5 };

const DIMENSIONS: Record<string, Dimension> = {
  IfcLengthMeasure: 'length',
  IfcPositiveLengthMeasure: 'length',
  IfcNonNegativeLengthMeasure: 'length',
  IfcQuantityLength: 'length',
  IfcAreaMeasure: 'area',
  IfcQuantityArea: 'area',
  IfcVolumeMeasure: 'volume',
  IfcQuantityVolume: 'volume',
  IfcPlaneAngleMeasure: 'angle',
  IfcPositivePlaneAngleMeasure: 'angle',
};

const readProperty = (line: Line | undefined, units: Units, depth = 0): Omit<Property, 'set'>[] => {
  const name = line?.text(0);
  if (!line || !name) return [];
  const { entity, attributes } = line;
  if (entity.startsWith('IfcQuantity')) {
    return [{ name, isQuantity: true, ...measure(entity, attributes[3], line.follow(2), units) }];
  }
  if (entity === 'IfcComplexProperty' && depth < 2) {
    const parts = line.followAll(3).flatMap((part) => readProperty(part, units, depth + 1));
    return parts.map((part) => ({ ...part, name: `${name}.${part.name}` }));
  }
  if (!/^IfcProperty(?:Single|Enumerated|List)Value$/.test(entity)) return [];
  const values = members(attributes[2]);
  if (values.length > 1) return [{ name, isQuantity: false, storage: 'String', value: values.map(scalar).join(', ') }];
  const [value] = values;
  const type = value && 'typecode' in value && value.typecode ? line.step.nameOf(value.typecode) : 'IfcLabel';
  const unit = entity === 'IfcPropertyEnumeratedValue' ? undefined : line.follow(3);
  return [{ name, isQuantity: false, ...measure(type, value, unit, units) }];
};

const measure = (type: string, attribute: Attribute, ownUnit: Line | undefined, units: Units): Value => {
  const raw = scalar(attribute);
  if (type === 'IfcBoolean' || type === 'IfcLogical') {
    return { storage: 'Integer', unit: 'yesNo', value: typeof raw === 'boolean' ? Number(raw) : null };
  }
  if (/^Ifc(?:Label|Text|Identifier|Descriptive|Date|Time$|Duration|URI|Binary)/.test(type)) {
    return { storage: 'String', value: raw === undefined ? null : String(raw) };
  }
  const value = numeric(attribute) ?? null;
  const unit = DIMENSIONS[type];
  if (unit)
    return { storage: 'Double', unit, value: value && value * (ownUnit ? unitFactor(ownUnit, unit) : units[unit]) };
  if (/Integer$|Count|TimeStamp/.test(type) && Number.isInteger(value ?? 0)) return { storage: 'Integer', value };
  const isPlain = /Real|Ratio|Numeric|Number|Count|Monetary/.test(type);
  return isPlain ? { storage: 'Double', value } : { storage: 'Double', unit: 'unconverted', value };
};

import type { ElementData, ParameterValue } from '../model/data.ts';
import { builtInsOf } from './built-ins.ts';
import { curveLength } from './curves.ts';
import { isRestated, type Level } from './datums.ts';
import type { IfcFile } from './file.ts';
import type { Facts } from './parameters.ts';
import type { Product } from './products.ts';
import { type Property, propertyValue } from './properties.ts';
import type { RoomShape } from './rooms.ts';
import { openingSizes } from './type-built-ins.ts';
import { openingSize } from './types.ts';

export type LevelFinder = { of: (product: Product) => Level | undefined; named: (text: unknown) => Level | undefined };

/** What an instance's parameters can refer to. `phases` is in order of time, and never empty. */
export type Referable = { levels: LevelFinder; phases: ElementData[]; hasRevitProperties: boolean };

/** A product's level is the one that Revit exported for it, or else the storey that holds it. */
export const levelFinder = ({ relations }: IfcFile, levels: Level[]): LevelFinder => {
  const byLine = new Map(levels.map((level) => [level.line.id, level]));
  const byName = new Map(levels.map((level) => [level.element.name, level]));
  const named = (text: unknown): Level | undefined =>
    typeof text === 'string' ? (byName.get(text) ?? byName.get(text.replace(/^[^:：]*[:：]\s?/, ''))) : undefined;
  const holding = (id: number | undefined, depth: number): Level | undefined => {
    if (id === undefined || depth > 100) return undefined;
    const above = relations.container.get(id) ?? relations.whole.get(id) ?? relations.host.get(id);
    return byLine.get(id) ?? holding(above, depth + 1);
  };
  const of = ({ line, properties }: Product): Level | undefined => {
    const held = holding(line.id, 0);
    const stated = named(
      properties.find(({ name }) => /^(?:Base Constraint|(?:Base |Reference )?Level)$/.test(name))?.value,
    );
    // Two buildings may each have a level of one name.
    return stated && stated.element.name !== held?.element.name ? stated : held;
  };
  return { of, named };
};

/** Fills in an instance's name, level and parameters, once its id and location are known. */
export const describeInstance = (
  file: IfcFile,
  referable: Referable,
  product: Product,
  { type, room }: { type?: ElementData; room?: RoomShape },
): void => {
  const { element, line, properties } = product;
  const { className, category, location } = element;
  const level = referable.levels.of(product);
  const [levelId, typeId] = [level?.element.id ?? -1, type?.id ?? -1];
  const { width, height } = openingSize(file, line);
  const base = location && ('point' in location ? location.point : location.start)[2];
  const offset = level && base !== undefined ? Math.round((base - level.elevation) * 1e9) / 1e9 + 0 : undefined;
  const references = referencesOf(file, referable, properties);
  const isRoom = line.entity === 'IfcSpace';
  const builtIns = builtInsOf(className, category);
  const hasOwnSize =
    width !== undefined && type?.values[type.parameters.findIndex(({ name }) => name === 'Width')] === null;
  const labels = file.isFromRevit || line.text(2)?.endsWith(`:${line.text(7)}`) ? [] : labelsOf(product);
  const made = file.parameters({
    builtIns: hasOwnSize ? [...builtIns, ...openingSizes] : builtIns,
    properties: [...properties.filter((property) => !isRestated(property)), ...labels],
    // Of the walls in public exports, two in three have a NetSideArea that is not Revit's Area.
    distrustsQuantities: file.isFromRevit && className === 'Wall',
    known: {
      IfcGUID: line.text(0),
      Type: typeId,
      Family: typeId,
      'Family and Type': typeId,
      'Type Id': typeId,
      Level: levelId,
      'Schedule Level': levelId,
      'Base Constraint': levelId,
      'Base Level': levelId,
      'Reference Level': levelId,
      ...references,
      ...(isRoom && !file.isFromRevit && roomNames(product)),
    },
    stated: {
      Width: width,
      Height: height,
      'Top Offset': references['Top Constraint'] === -1 ? 0 : undefined,
      ...(isRoom && roomNames(product)),
    },
    measured: {
      Length: location && 'start' in location ? curveLength(location) : undefined,
      'Base Offset': offset,
      'Elevation from Level': offset,
      'Offset from Host': element.hostId === undefined && !element.hostName ? offset : undefined,
      'Sill Height': offset,
      'Head Height': offset === undefined || !height ? undefined : offset + height,
      'Phase Created': referable.phases.at(-1)?.id,
      'Phase Demolished': -1,
      Phase: referable.phases.at(-1)?.id,
      ...(room && roomSizes(room, levelId, offset)),
    },
  });
  Object.assign(element, made, level && { levelId }, type && { typeId, name: type.name });
  const held = (wanted: string): unknown => made.values[builtIns.findIndex(({ name }) => name === wanted)] ?? '';
  if (isRoom) element.name = `${held('Name')} ${held('Number')}`.trim();
  // In Revit a wall's line lies on its level, whatever its offset.
  if (level && className === 'Wall' && location && 'start' in location) {
    for (const point of [location.start, location.end, location.mid]) if (point) point[2] = level.elevation;
  }
};

/** Revit leaves out a parameter that has no value. That tells something only where it exported its parameters at all. */
const referencesOf = (
  file: IfcFile,
  { levels, phases, hasRevitProperties }: Referable,
  properties: Property[],
): Facts => {
  const isComplete = hasRevitProperties || !file.isFromRevit;
  const levelIn = (name: string): ParameterValue | undefined => {
    const text = propertyValue(properties, name);
    // A level that is no storey is not in the file. "Unconnected", in any language, has no colon.
    if (typeof text === 'string') return levels.named(text)?.element.id ?? (/[:：]/.test(text) ? null : -1);
    return undefined;
  };
  const phaseIn = (name: string): number | undefined => {
    const text = propertyValue(properties, name);
    return file.isFromRevit ? phases.find((phase) => phase.name === text)?.id : phases[0]?.id;
  };
  const top = levelIn('Top Constraint');
  const hasHeight = !file.isFromRevit || propertyValue(properties, 'Unconnected Height') !== undefined;
  return {
    'Top Constraint': top === undefined && isComplete && hasHeight ? -1 : top,
    'Top Level': levelIn('Top Level'),
    'Upper Limit': levelIn('Upper Limit'),
    Phase: phaseIn('Phase'),
    'Phase Created': phaseIn('Phase Created'),
    'Phase Demolished': (file.isFromRevit ? phaseIn('Phase Demolished') : undefined) ?? (isComplete ? -1 : undefined),
  };
};

/** By IFC's convention a space's Name is its number, and its LongName is its name. */
const roomNames = ({ line }: Product): Facts => ({ Number: line.text(2), Name: line.text(7) ?? line.text(2) });

const roomSizes = ({ area, perimeter, volume, box }: RoomShape, levelId: number, offset = 0): Facts => ({
  Area: area,
  Perimeter: perimeter,
  Volume: volume,
  'Unbounded Height': box.max[2] - box.min[2],
  'Upper Limit': levelId,
  'Limit Offset': offset + box.max[2] - box.min[2],
});

/** An instance takes its type's name, so what another program called it is kept as Revit's IFC import keeps it. */
const labelsOf = ({ line }: Product): Property[] =>
  Object.entries({
    IfcName: line.text(2),
    IfcDescription: line.text(3),
    IfcTag: line.entity === 'IfcSpace' ? '' : line.text(7),
  }).flatMap(([name, value]) => (value ? { set: 'Ifc', name, storage: 'String', value, isQuantity: false } : []));

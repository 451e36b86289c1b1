import type { ElementData } from '../model/data.ts';
import { builtInsOf, openingSizes } from './built-ins.ts';
import { curveLength } from './curves.ts';
import { type Level, RESTATED } from './datums.ts';
import type { IfcFile } from './file.ts';
import type { Facts } from './parameters.ts';
import type { Product } from './products.ts';
import { type Property, propertyValue } from './properties.ts';
import { remember } from './relations.ts';
import type { RoomShape } from './rooms.ts';
import { openingSize } from './types.ts';

export type LevelFinder = { of: (product: Product) => Level | undefined; named: (text: unknown) => Level | undefined };

/** A product's level is the one that Revit exported for it, or else the storey that holds it. */
export const levelFinder = ({ relations }: IfcFile, levels: Level[]): LevelFinder => {
  const byLine = new Map(levels.map((level) => [level.line.id, level]));
  const byName = new Map(levels.map((level) => [level.element.name, level]));
  const named = (text: unknown): Level | undefined =>
    typeof text === 'string' ? (byName.get(text) ?? byName.get(text.replace(/^[^:]*: /, ''))) : undefined;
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

/** Gives the function that fills in an instance's name, level and parameters, once its id and location are known. */
export const instanceDescriber = (
  file: IfcFile,
  levels: LevelFinder,
): ((product: Product, type?: ElementData, room?: RoomShape) => void) => {
  const knownBuiltIns = new Map<string, ReturnType<typeof builtInsOf>>();
  return (product, type, room): void => {
    const { element, line, properties } = product;
    const { className, category, location } = element;
    const level = levels.of(product);
    const levelId = level?.element.id;
    const typeId = type?.id;
    const { width, height } = openingSize(file, line);
    const base = location && ('point' in location ? location.point : location.start)[2];
    const offset = level && base !== undefined ? Math.round((base - level.elevation) * 1e9) / 1e9 + 0 : undefined;
    const known: Facts = {
      IfcGUID: line.text(0),
      Level: levelId,
      'Schedule Level': levelId,
      Type: typeId,
      Family: typeId,
      'Family and Type': typeId,
      'Type Id': typeId,
      'Base Constraint': levelId,
      'Base Level': levelId,
      'Reference Level': levelId,
      'Top Constraint': levels.named(propertyValue(properties, 'Top Constraint'))?.element.id,
      ...(line.entity === 'IfcSpace' && !file.isFromRevit && roomNames(product)),
    };
    const derived: Facts = {
      Length: location && 'start' in location ? curveLength(location) : undefined,
      'Base Offset': offset,
      'Top Offset': known['Top Constraint'] === undefined ? 0 : undefined,
      'Sill Height': offset,
      'Head Height': offset === undefined || !height ? undefined : offset + height,
      Width: width,
      Height: height,
      ...(line.entity === 'IfcSpace' && { ...roomNames(product), ...roomSizes(room) }),
    };
    const hasOwnSize =
      width !== undefined && type?.values[type.parameters.findIndex(({ name }) => name === 'Width')] === null;
    const builtIns = remember(knownBuiltIns, `${className} ${category}`, () => builtInsOf(className, category));
    const labels = file.isFromRevit || line.text(2)?.endsWith(`:${line.text(7)}`) ? [] : labelsOf(product);
    const { parameters, values } = file.parameters({
      builtIns: hasOwnSize ? [...builtIns, ...openingSizes] : builtIns,
      properties: [...properties.filter(({ name, set }) => !(RESTATED.has(name) && set === 'Other')), ...labels],
      known,
      derived,
    });
    Object.assign(element, { parameters, values }, level && { levelId }, type && { typeId, name: type.name });
    const held = (wanted: string): unknown => values[parameters.findIndex(({ name }) => name === wanted)] ?? '';
    if (line.entity === 'IfcSpace') element.name = `${held('Name')} ${held('Number')}`.trim();
  };
};

/** By IFC's convention a space's Name is its number, and its LongName is its name. */
const roomNames = ({ line }: Product): Facts => ({ Number: line.text(2), Name: line.text(7) ?? line.text(2) });

const roomSizes = (room: RoomShape | undefined): Facts => ({
  Area: room?.area,
  Perimeter: room?.perimeter,
  Volume: room?.volume,
  'Unbounded Height': room && room.box.max[2] - room.box.min[2],
});

/** An instance takes its type's name, so what another program called it is kept as Revit's IFC import keeps it. */
const labelsOf = ({ line }: Product): Property[] =>
  Object.entries({
    IfcName: line.text(2),
    IfcDescription: line.text(3),
    IfcTag: line.entity === 'IfcSpace' ? '' : line.text(7),
  }).flatMap(([name, value]) => (value ? { set: 'Ifc', name, storage: 'String', value, isQuantity: false } : []));

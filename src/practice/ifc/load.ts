import path from 'node:path';
import type { ElementData, ModelData } from '../model/data.ts';
import { firstLostLine } from './damage.ts';
import { type Level, readGrids, readLevels, readMaterials, readPhases, readProjectInformation } from './datums.ts';
import { type IfcFile, readFile } from './file.ts';
import { findHosts } from './hosts.ts';
import { assignIds, type Claim } from './ids.ts';
import { describeInstance, levelFinder } from './instances.ts';
import { restoreEnds } from './joins.ts';
import { locate, settleInWall } from './locations.ts';
import { mesher } from './meshes.ts';
import { isSpatial, type Product, readProducts } from './products.ts';
import { propertyValue } from './properties.ts';
import { measureRoom, type RoomShape, roomFinder } from './rooms.ts';
import { badModel, readSource } from './source.ts';
import { closeStep, openStep } from './step.ts';
import { describeType, groupByType, type TypeGroup } from './types.ts';
import { lengthUnitName } from './units.ts';

type Progress = (fraction: number, step: string) => void;

/** Reads an IFC file as the model that Revit would hold. The file is only ever read. Call `startIfc` first. */
export const loadIfc = (location: string, onProgress: Progress = () => {}): ModelData => {
  onProgress(0, 'Reading the file');
  const { source, schema } = readSource(location);
  const step = openStep(source);
  const lost = step && firstLostLine(source, step);
  const [project] = step?.lines('IfcProject') ?? [];
  if (!step || lost || !project) {
    closeStep(source);
    const problem = lost
      ? `its line #${lost} cannot be read, perhaps after a stray quote`
      : 'it has no readable IfcProject';
    throw badModel(location, `is damaged: ${problem}. Export it again.`);
  }
  onProgress(0.15, 'Reading relationships');
  const file = readFile(step, project);
  const { elements, hasRevitProperties } = readElements(file, onProgress);
  onProgress(1, 'Loaded');
  const { lift, units, isFromRevit } = file;
  return {
    title: path.parse(location).name,
    path: path.resolve(location),
    schema,
    lengthUnit: lengthUnitName(units),
    elements: elements.sort((a, b) => a.id - b.id),
    source,
    lift,
    isFromRevit,
    lacksRevitProperties: isFromRevit && !hasRevitProperties,
  };
};

const readElements = (
  file: IfcFile,
  onProgress: Progress,
): { elements: ElementData[]; hasRevitProperties: boolean } => {
  const byLine = readProducts(file, (fraction) => onProgress(0.3 + 0.3 * fraction, 'Reading elements'));
  const products = [...new Set(byLine.values())];
  const levels = readLevels(file);
  const types = groupByType(file, products);
  const materials = readMaterials(file);
  const families = new Set(types.flatMap(({ family }) => family ?? []));
  const phases = readPhases(file, products);
  const unplaced = [...families, ...materials, ...readGrids(file), readProjectInformation(file), ...phases];
  assignIds(claimsOf(products, levels, types, unplaced), file.isFromRevit, file.project.text(0) ?? '');

  const materialIds = new Map(materials.map(({ name, id }) => [name, id]));
  const typeOf = new Map<Product, ElementData>();
  for (const group of types) {
    describeType(file, group, materialIds);
    for (const product of group.instances) typeOf.set(product, group.element);
  }
  const rooms = place(file, products, (fraction) => onProgress(0.6 + 0.25 * fraction, 'Placing elements'));
  const roomAt = roomFinder(rooms);
  restoreEnds(file, byLine);
  onProgress(0.85, 'Reading parameters');
  for (const product of products) {
    const { element, line, whole, makeup } = product;
    const host =
      byLine.get(file.relations.host.get(line.id) ?? 0) ?? (whole?.element.className === 'Wall' ? whole : undefined);
    if (host) element.hostId = host.element.id;
    if (/^OST_(?:Doors|Windows)$/.test(element.category)) settleInWall(element, host, roomAt);
    if (makeup) element.materialIds = makeup.names.flatMap((name) => materialIds.get(name) ?? []);
    for (let above = whole; above?.element.ifc; above = above.whole) {
      above.element.ifc.partIds ??= [];
      above.element.ifc.partIds.push(element.id);
    }
    if (element.className === 'Wall' && file.isFromRevit) element.isFlipped = makeup?.isFlipped;
    const workset = propertyValue(product.properties, 'Workset');
    if (typeof workset === 'string' && workset) element.workset = workset;
  }
  findHosts(products, typeOf);
  // Revit gives every element a phase, so its absence tells that the sets were left out, or are in an unknown language.
  const hasRevitProperties = !phases[0]?.isInvented;
  const referable = { levels: levelFinder(file, levels), phases, hasRevitProperties };
  for (const product of products) {
    describeInstance(file, referable, product, { type: typeOf.get(product), room: rooms.get(product.element.id) });
  }
  const elements = [...[...products, ...levels, ...types].map(({ element }) => element), ...unplaced];
  return { elements, hasRevitProperties };
};

/** Instances come first, because some exports tag a type with the id of one of its instances. */
const claimsOf = (products: Product[], levels: Level[], types: TypeGroup[], others: ElementData[]): Claim[] => {
  const to =
    (element: ElementData): Claim['assign'] =>
    (id, uniqueId): void => {
      element.id = id;
      element.uniqueId = uniqueId;
    };
  return [
    ...levels.map(({ element, line }) => ({ guid: line.text(0), recover: true, assign: to(element) })),
    ...products.map(({ element, line }) => ({
      guid: line.text(0),
      tag: isSpatial(line) ? undefined : line.text(7),
      recover: line.entity === 'IfcSpace',
      assign: to(element),
    })),
    ...types.map(({ element, line, tag }) => ({ guid: line?.text(0), tag, assign: to(element) })),
    ...others.map((element) => ({ assign: to(element) })),
  ];
};

/** Gives each product its location. Rooms alone are meshed now, since their points, areas and doors depend on it. */
const place = (file: IfcFile, products: Product[], onProgress: (fraction: number) => void): Map<number, RoomShape> => {
  const rooms = new Map<number, RoomShape>();
  const mesh = mesher(file.step, file.lift);
  for (const [index, product] of products.entries()) {
    const { element, line } = product;
    const room = line.entity === 'IfcSpace' ? measureRoom(mesh(line.id)) : undefined;
    if (room) rooms.set(element.id, room);
    const location = room ? { point: room.point, rotation: 0 } : locate(file, product);
    if (location) element.location = location;
    if (index % 2000 === 0) onProgress(index / products.length);
  }
  return rooms;
};

import type { ElementData, ParameterValue } from '../model/data.ts';
import { builtInsOf } from './built-ins.ts';
import { classesOf, plainName } from './classify.ts';
import type { IfcFile } from './file.ts';
import type { Makeup } from './materials.ts';
import { newElement, type Product } from './products.ts';
import { type Property, propertyValue } from './properties.ts';
import { remember } from './relations.ts';
import type { Line } from './step.ts';

/** One of Revit's types. An export may hold several IFC types for it, one for each way that a door hangs, or none. */
export type TypeGroup = { element: ElementData; family?: ElementData; line?: Line; tag?: string; instances: Product[] };

export const groupByType = (file: IfcFile, products: Product[]): TypeGroup[] => {
  const groups = new Map<string, TypeGroup>();
  const families = new Map<string, ElementData>();
  for (const product of products) {
    const { element, line, typeLine } = product;
    const [, className, systemFamily] = classesOf(element.category, line.entity);
    if (!className) continue;
    const { family = systemFamily ?? plainName(line.entity), type, tag } = namesOf(product, file.isFromRevit);
    // Other programs give unlike types the same name.
    const key = `${className}\0${element.category}\0${family}\0${type}\0${file.isFromRevit ? '' : typeLine?.id}`;
    const group = remember(groups, key, (): TypeGroup => {
      const isLoadable = /^(?:FamilySymbol|PanelType|MullionType)$/.test(className);
      const makeFamily = (): ElementData => newElement('Family', element.category, family);
      return {
        element: {
          ...newElement(className, element.category, type),
          isType: true,
          familyName: family,
          isCurtain: line.entity === 'IfcCurtainWall',
        },
        family: isLoadable ? remember(families, `${element.category}\0${family}`, makeFamily) : undefined,
        line: typeLine,
        tag: tag ?? typeLine?.text(7),
        instances: [],
      };
    });
    group.instances.push(product);
  }
  return [...groups.values()];
};

/** Fills in a type's parameters and layers, once ids are known. */
export const describeType = (file: IfcFile, group: TypeGroup, materialIds: Map<string, number>): void => {
  const { element, line, instances, family } = group;
  const shared = (read: (product: Product) => ParameterValue | undefined): ParameterValue | undefined => {
    const [first, ...rest] = instances.map(read);
    const agrees = (value: typeof first): boolean => value === first || Math.abs(Number(value) - Number(first)) < 1e-6;
    return rest.every(agrees) ? first : undefined;
  };
  const properties = [...(line ? file.properties(line, line.numbers(5)) : []), ...(instances[0]?.typeProperties ?? [])];
  const own = file.makeup(line);
  const layered = own?.layers.length ? own : shared(({ makeup }) => widthOf(makeup)) ? instances[0]?.makeup : undefined;
  const isOpening = /^OST_(?:Doors|Windows)$/.test(element.category);
  // Revit writes False on every type, whatever its instances are.
  const ofInstances = shared((product) => propertyValue(product.properties, 'IsExternal'));
  const isExternal = file.isFromRevit ? ofInstances : (ofInstances ?? propertyValue(properties, 'IsExternal'));
  const thickness = widthOf(layered) ?? shared((product) => quantity(product.properties, 'Width'));
  Object.assign(
    element,
    file.parameters({
      builtIns: builtInsOf(element.className, element.category, true),
      properties: properties.filter(({ name }) => name !== 'Category'),
      known: { 'Type Name': element.name, 'Family Name': element.familyName },
      measured: { Function: typeof isExternal === 'number' ? isExternal : undefined },
      stated: {
        Width: isOpening ? shared((product) => openingSize(file, product.line).width) : thickness,
        Height: shared((product) => openingSize(file, product.line).height),
        Thickness: thickness,
        'Default Thickness': thickness,
        'Fire Rating': shared((product) => propertyValue(product.properties, 'FireRating')),
        Description: line?.text(3),
      },
    }),
  );
  if (family) element.familyId = family.id;
  const makeup = layered ?? own;
  if (makeup) element.materialIds = makeup.names.flatMap((name) => materialIds.get(name) ?? []);
  if (layered)
    element.layers = layered.layers.map(({ name = '', width }) => ({ materialId: materialIds.get(name) ?? -1, width }));
};

export const openingSize = ({ units }: IfcFile, line: Line): { width?: number; height?: number } => {
  if (!/^Ifc(?:Door|Window)/.test(line.entity)) return {};
  const [height, width] = [line.number(8), line.number(9)];
  return { width: width && width * units.length, height: height && height * units.length };
};

export const widthOf = (makeup: Makeup | undefined): number | undefined =>
  makeup?.layers.reduce((sum, { width }) => sum + width, 0) || undefined;

const quantity = (properties: Property[], name: string): ParameterValue | undefined =>
  properties.find((property) => property.name === name && property.isQuantity && property.unit === 'length')?.value;

/** Revit names an instance `Family:Type:id`, and once put the instance's own name before the id. A type may hold a colon. */
const namesOf = (
  { line, typeLine, properties }: Product,
  isRevitExport: boolean,
): { family?: string; type: string; tag?: string } => {
  const [name = '', objectType, typeName] = [line.text(2), line.text(4), typeLine?.text(2)];
  const isFromRevit = isRevitExport || (name.endsWith(`:${line.text(7)}`) && name.split(':').length > 2);
  const parts = name.replace(new RegExp(`:${line.text(7)?.match(/^\d+$/) ?? '\\d+'}$`), '').split(':');
  const stated = String(propertyValue(properties, 'Family and Type') ?? '').match(/^(.+?)\s?: (.+)/s);
  const ofType = [objectType, typeName].map((each) => each?.split(':') ?? []);
  const full = ofType.find((each) => each.length > 1 && (each[0] === parts[0] || parts.length < 2));
  const shared = full?.findIndex((part, index) => parts.length > 1 && part !== parts[index]) ?? -1;
  const tag = shared > 1 && full?.length === shared + 1 && full[shared] !== line.text(7) ? full[shared] : undefined;
  if (isFromRevit && stated) return { family: stated[1], type: stated[2] ?? '', tag };
  if (isFromRevit && full && shared !== 1) {
    return { family: full[0], type: full.slice(1, shared < 0 ? undefined : shared).join(':'), tag };
  }
  if (isFromRevit && parts[1]) {
    const rest = parts.slice(1).join(':');
    const own = [objectType, typeName].find((each) => each && `${rest}:`.startsWith(`${each}:`));
    return { family: parts[0], type: own ?? rest.replace(/:\d+(?::\d+| \D+\d+)$/, '') };
  }
  const reference = propertyValue(properties, 'Reference');
  return {
    type: typeName ?? objectType ?? (typeof reference === 'string' && reference ? reference : plainName(line.entity)),
  };
};

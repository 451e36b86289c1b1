import type { ElementData, ParameterValue } from '../model/data.ts';
import { builtInsOf, PURPOSES } from './built-ins.ts';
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
        element: { ...newElement(className, element.category, type), isType: true, familyName: family },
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
  const isExternal =
    propertyValue(properties, 'IsExternal') ?? shared((product) => propertyValue(product.properties, 'IsExternal'));
  const purpose = PURPOSES.indexOf(String(propertyValue(properties, 'Function')));
  const thickness = widthOf(layered) ?? shared((product) => quantity(product.properties, 'Width'));
  Object.assign(
    element,
    file.parameters({
      builtIns: builtInsOf(element.className, element.category, true),
      properties: properties.filter(({ name }) => name !== 'Category'),
      known: {
        'Type Name': element.name,
        'Family Name': element.familyName,
        ...(purpose >= 0 && { Function: purpose }),
      },
      derived: {
        Width: isOpening ? shared((product) => openingSize(file, product.line).width) : thickness,
        Height: shared((product) => openingSize(file, product.line).height),
        'Default Thickness': thickness,
        'Fire Rating': shared((product) => propertyValue(product.properties, 'FireRating')),
        Function: typeof isExternal === 'number' ? isExternal : undefined,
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

/** Revit names an instance `Family:Type:id`, and allows no colon in either name. */
const namesOf = (
  { line, typeLine, properties }: Product,
  isFromRevit: boolean,
): { family?: string; type: string; tag?: string } => {
  const [name, objectType, typeName] = [line.text(2), line.text(4), typeLine?.text(2)];
  if (isFromRevit || (name?.endsWith(`:${line.text(7)}`) && name.split(':').length > 2)) {
    const stated = propertyValue(properties, 'Family and Type');
    const candidates = [typeof stated === 'string' ? stated.replace(': ', ':') : '', name, objectType, typeName];
    const [family, type] = candidates.find((candidate) => /^[^:]+:[^:]/.test(candidate ?? ''))?.split(':') ?? [];
    if (family && type)
      return { family, type, tag: objectType?.endsWith(`:${line.text(7)}`) ? undefined : objectType?.split(':')[2] };
  }
  const reference = propertyValue(properties, 'Reference');
  return {
    type: typeName ?? objectType ?? (typeof reference === 'string' && reference ? reference : plainName(line.entity)),
  };
};

import type { ElementData } from '../model/data.ts';
import { classesOf, guessCategory, isPieceOf, rivalsOf, statedCategory } from './classify.ts';
import type { IfcFile } from './file.ts';
import type { Makeup } from './materials.ts';
import type { Property } from './properties.ts';
import { remember } from './relations.ts';
import type { Line } from './step.ts';

/** An element in the making, beside what it is read from. */
export type Product = {
  element: ElementData;
  line: Line;
  typeLine?: Line;
  properties: Property[];
  /** Revit's early exports put a type's properties on each of its instances. */
  typeProperties: Property[];
  makeup?: Makeup;
  whole?: Product;
};

export const newElement = (className: string, category: string, name: string): ElementData => ({
  id: 0,
  uniqueId: '',
  className,
  category,
  name,
  parameters: [],
  values: [],
});

/** The file's physical things and rooms by their lines. A piece of an element leads to that element. */
export const readProducts = (file: IfcFile, onProgress: (fraction: number) => void): Map<number, Product> => {
  const { step, relations } = file;
  const unreal = new Set(['IfcFeatureElement', 'IfcVirtualElement'].flatMap((entity) => step.ids(entity)));
  const ids = ['IfcElement', 'IfcSpace', 'IfcSite']
    .flatMap((entity) => step.ids(entity))
    .filter((id) => !unreal.has(id));
  const unread = new Set(ids);
  const products = new Map<number, Product>();
  const byIdentity = new Map<string, Product>();
  const typeLines = new Map<number, Line | undefined>();

  const read = (id: number | undefined, depth: number): Product | undefined => {
    if (id === undefined || depth > 100 || !unread.delete(id)) return products.get(id ?? 0);
    const line = step.line(id);
    if (!line || (line.entity === 'IfcSite' && !line.number(6))) return undefined;
    const shapeLines = line.number(6) ? [id] : [];
    const above = read(relations.whole.get(id), depth + 1);
    const whole = isSpatial(line) || (above && isSpatial(above.line)) ? undefined : above;
    if (whole && isPieceOf(line, whole.line)) {
      whole.element.ifc?.shapeLines.push(...shapeLines);
      whole.makeup = joined(whole.makeup, file.makeup(line));
      products.set(id, whole);
      return whole;
    }
    // Revit can split a wall or column by storey. Each piece then has the id and the values of the whole.
    const identity =
      file.isFromRevit &&
      /^\d+$/.test(line.text(7) ?? '') &&
      !whole &&
      !isSpatial(line) &&
      `${line.text(7)} ${line.text(2)}`;
    const first = identity ? byIdentity.get(identity) : undefined;
    if (first) {
      first.element.ifc?.shapeLines.push(...shapeLines);
      first.properties = first.properties.filter(({ isQuantity }) => !isQuantity);
      products.set(id, first);
      return first;
    }
    const typeId = relations.type.get(id);
    const typeLine = typeId === undefined ? undefined : remember(typeLines, typeId, () => step.line(typeId));
    const all = file.properties(line);
    const guess = guessCategory(line, typeLine, whole?.line, all);
    const ofType = typeLine && file.isFromRevit ? file.properties(typeLine, typeLine.numbers(5)) : [];
    const stated = file.isFromRevit ? statedCategory(line, guess, [...all, ...ofType]) : undefined;
    const category = stated ?? guess;
    const element = newElement(classesOf(category, line.entity)[0], category, line.text(2) ?? '');
    element.ifc = { entity: line.entity, shapeLines };
    if (file.isFromRevit && !stated && rivalsOf(guess).length > 0) element.isCategoryGuessed = true;
    const product = {
      element,
      line,
      typeLine,
      whole,
      properties: all.filter((property) => !isOfType(property)),
      typeProperties: all.filter(isOfType),
      makeup: file.makeup(line) ?? file.makeup(typeLine),
    };
    products.set(id, product);
    if (identity) byIdentity.set(identity, product);
    return product;
  };
  for (const [index, id] of ids.entries()) {
    read(id, 0);
    if (index % 2000 === 0) onProgress(index / ids.length);
  }
  return products;
};

/** Spaces and sites have no Tag: that attribute is their long name. */
export const isSpatial = ({ entity }: Line): boolean => entity === 'IfcSpace' || entity === 'IfcSite';

const isOfType = ({ set }: Property): boolean => set.startsWith('PSet_Revit_Type_') || set.endsWith('(Type)');

const joined = (a: Makeup | undefined, b: Makeup | undefined): Makeup | undefined =>
  a && b ? { names: [...new Set([...a.names, ...b.names])], layers: a.layers } : (a ?? b);

import type { Document } from './document.ts';
import type { ModelElement } from './element.ts';
import { NotSimulated } from './errors.ts';

/** A material's share of the element, from its type's layers, or all of it when it has one material. */
export const materialQuantity = (
  document: Document,
  element: ModelElement,
  materialId: number,
  quantity: 'AREA' | 'VOLUME',
): number => {
  const { materialIds = [] } = element;
  if (!materialIds.includes(materialId)) return 0;
  document.notes.add('measured', 'quantities of materials');
  const layers = document.elements.get(element.typeId)?.layers ?? [];
  const own = layers.filter((layer) => layer.materialId === materialId);
  const whole = document.measure(element, `HOST_${quantity}_COMPUTED`);
  if (whole !== undefined && own.length > 0)
    return whole * (quantity === 'AREA' ? own.length : widthOf(own) / widthOf(layers));
  if (whole !== undefined && quantity === 'VOLUME' && new Set(materialIds).size === 1) return whole;
  throw new NotSimulated(
    `The ${quantity.toLowerCase()} of a material in element ${element.id}, which the IFC file does not give,`,
  );
};

const widthOf = (layers: { width: number }[]): number => layers.reduce((sum, { width }) => sum + width, 0);

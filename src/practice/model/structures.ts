import type { Document } from './document.ts';
import { type ModelElement, writeBuiltIns } from './element.ts';
import { retypeInstance } from './instances.ts';
import { reshapeWall } from './walls.ts';

/** `SetCompoundStructure`, and what it does to the type's instances. */
export const setLayers = (
  document: Document,
  { id }: ModelElement,
  layers: NonNullable<ModelElement['layers']>,
): void => {
  const width = layers.reduce((sum, layer) => sum + layer.width, 0);
  const materialIds = layers.map(({ materialId }) => materialId).filter((each) => each > 0);
  document.update(id, (type) => {
    Object.assign(type, { layers, materialIds });
    writeBuiltIns(type, {
      WALL_ATTR_WIDTH_PARAM: width,
      FLOOR_ATTR_DEFAULT_THICKNESS_PARAM: width,
      ROOF_ATTR_DEFAULT_THICKNESS_PARAM: width,
      CEILING_THICKNESS: width,
    });
  });
  const type = document.elements.require(id);
  for (const instance of document.dependentsOf(id)) {
    if (instance.className === 'Wall')
      reshapeWall(document, instance, (draft) => Object.assign(draft, { materialIds }));
    else document.update(instance.id, (draft) => retypeInstance(document, draft, type));
  }
};

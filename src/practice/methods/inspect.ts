import type { JsonObject } from '../../platform/json.ts';
import { curveLength } from '../ifc/curves.ts';
import type { Box } from '../model/data.ts';
import { displayValue } from '../model/display.ts';
import type { Document } from '../model/document.ts';
import { categoryName, type ModelElement } from '../model/element.ts';
import { NotSimulated } from '../model/errors.ts';
import { boundingBox, locationOf } from '../model/geometry.ts';
import { isReadOnly } from '../model/parameters.ts';
import { documentReference } from './context.ts';
import type { InspectParams } from './params.ts';

export const inspectElements = (document: Document, { ids, parameters }: InspectParams): JsonObject => ({
  document: documentReference(document),
  elements: [...new Set(ids)].map((id) => {
    const element = document.elements.get(Number(id));
    if (!element) return { id, found: false };
    return { ...describe(document, element), ...(parameters && { parameters: describeParameters(document, element) }) };
  }),
});

const describe = (document: Document, element: ModelElement): JsonObject => {
  const { id } = element;
  const location = locationOf(document, element);
  const named = (otherId: number | undefined): JsonObject | null => {
    const other = document.elements.get(otherId);
    return other ? { id: other.id, name: other.name } : null;
  };
  return {
    id,
    found: true,
    unique_id: element.uniqueId,
    class: element.className,
    category: categoryName(element),
    name: element.name,
    type: named(element.typeId),
    level: named(element.levelId),
    owner_view: null,
    workset: null,
    location:
      location && 'start' in location
        ? { start: location.start, end: location.end, length: curveLength(location) }
        : (location ?? null),
    bounding_box: knownBox(document, element) ?? null,
    link: { destination: 'element', document: documentReference(document), ids: [id] },
  };
};

const knownBox = (document: Document, element: ModelElement): Box | undefined => {
  try {
    return boundingBox(document, element);
  } catch (error) {
    if (error instanceof NotSimulated) return undefined;
    throw error;
  }
};

const describeParameters = (document: Document, element: ModelElement): JsonObject[] =>
  element.parameters
    .map(({ name, storage, builtIn }, slot) => ({
      name,
      storage,
      display: displayValue(document, element, slot),
      value: document.value(element, slot),
      read_only: isReadOnly(document, element, slot),
      builtin: builtIn?.[0],
    }))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));

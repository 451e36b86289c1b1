import type { JsonObject } from '../../platform/json.ts';
import { curveLength } from '../ifc/curves.ts';
import { displayValue } from '../model/display.ts';
import type { Document } from '../model/document.ts';
import { categoryName, type ModelElement } from '../model/element.ts';
import { knownBox, locationOf } from '../model/geometry.ts';
import { isReadOnly } from '../model/parameters.ts';
import { currentValue, originOf } from '../model/values.ts';
import { worksetOf } from '../model/worksharing.ts';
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
    owner_view: named(element.ownerViewId),
    workset: document.elements.get(worksetOf(document, element))?.name ?? null,
    location:
      location && 'start' in location
        ? { start: location.start, end: location.end, length: curveLength(location) }
        : (location ?? null),
    bounding_box: knownBox(document, element) ?? null,
    link: { destination: 'element', document: documentReference(document), ids: [id] },
  };
};

const describeParameters = (document: Document, element: ModelElement): JsonObject[] =>
  element.parameters
    .flatMap(({ name, storage, builtIn, isUnlisted }, slot) => {
      const value = currentValue(document, element, slot);
      const origin = originOf(document, element, slot, value);
      const facts = {
        display: displayValue(document, element, slot),
        value,
        read_only: isReadOnly(document, element, slot),
      };
      return isUnlisted
        ? []
        : { name, storage, ...facts, builtin: builtIn?.[0], ...(origin !== 'exported' && { origin }) };
    })
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));

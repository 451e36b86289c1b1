// A family's geometry is only known through its instances in the file, so a new or retyped one borrows from those.
import { builtInsOf } from '../ifc/built-ins.ts';
import { add, dot, scale, subtract } from '../ifc/vectors.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, writeBuiltIns } from './element.ts';
import { NotSimulated } from './errors.ts';
import { directionOf, lineOf, locationOf, turn } from './geometry.ts';
import { blankElement, elevationOf } from './invented.ts';
import { fitHead, withOpenings } from './openings.ts';

export type NewInstance = { point: Point; typeId: number; hostId: number | null; levelId: number | null };

export const createInstance = (document: Document, { point, typeId, hostId, levelId }: NewInstance): number => {
  const { journal, elements } = document;
  const type = elements.require(typeId);
  const host = elements.get(hostId ?? undefined);
  const line = lineOf(host);
  const level = elements.get(levelId ?? host?.levelId);
  if (!level || /^OST_(Doors|Windows)$/.test(type.category) !== Boolean(line) || (host && !line)) {
    throw new NotSimulated('Placing anything but a door or window in a straight wall, or another family on a level,');
  }
  const along = line ? directionOf(line) : undefined;
  const onLine = line && along ? add(line.start, scale(along, dot(subtract(point, line.start), along))) : point;
  const parameters = builtInsOf('FamilyInstance', type.category);
  const instance: ModelElement = {
    ...blankElement(elements.newId(), 'FamilyInstance', type.category, type.name, parameters),
    levelId: level.id,
    hostId: host?.id,
    location: { point: [onLine[0], onLine[1], point[2]], rotation: along ? Math.atan2(along[1], along[0]) : 0 },
  };
  writeBuiltIns(instance, { FAMILY_LEVEL_PARAM: level.id, INSTANCE_SILL_HEIGHT_PARAM: point[2] - elevationOf(level) });
  retypeInstance(document, instance, type);
  withOpenings(document, [instance.id], () => elements.add(journal, instance));
  return instance.id;
};

/** For any element but a wall. One that is not placed by a point can no longer be drawn. */
export const retypeInstance = (document: Document, draft: ModelElement, type: ModelElement): void => {
  const place = locationOf(document, draft);
  const model = loadedInstanceOf(document, type);
  const modelPlace = model && document.shapes.location(model.id);
  const area = draft.className === 'FamilyInstance' ? undefined : document.measure(draft, 'HOST_AREA_COMPUTED');
  const thickness = readNumber(type, 'FLOOR_ATTR_DEFAULT_THICKNESS_PARAM');
  assignType(draft, type);
  fitHead(document, draft);
  writeBuiltIns(draft, {
    HOST_AREA_COMPUTED: area ?? null,
    HOST_VOLUME_COMPUTED: area && thickness ? area * thickness : null,
  });
  draft.shape = 'unknown';
  if (!model || !place || !modelPlace || !('point' in place) || !('point' in modelPlace)) return;
  const rotation = place.rotation - modelPlace.rotation;
  const pose = { rotation, offset: subtract(place.point, turn(modelPlace.point, rotation)) };
  Object.assign(draft, { shape: 'borrowed', lenderId: model.id, location: place, pose });
};

const lenders = new WeakMap<Document, Map<number | undefined, ModelElement>>();

const loadedInstanceOf = (document: Document, type: ModelElement): ModelElement | undefined => {
  const byType = lenders.get(document) ?? new Map(document.data.elements.map((element) => [element.typeId, element]));
  lenders.set(document, byType);
  return byType.get(type.id);
};

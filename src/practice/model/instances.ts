// A family's geometry is only known through its instances in the file, so a new or retyped one borrows from those.
import { type Curve, curveLength } from '../ifc/curves.ts';
import { add, dot, scale, subtract } from '../ifc/vectors.ts';
import { byElevation, elevationOf, newElement } from './blank.ts';
import type { Point } from './data.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, thicknessOf, writeBuiltIns } from './element.ts';
import { NotSimulated } from './errors.ts';
import { directionOf, lineOf, locationOf, turn } from './geometry.ts';
import { fitHead, withOpenings } from './openings.ts';
import { heightsOf } from './placement.ts';

export type NewInstance = { point: Point; typeId: number; hostId: number | null; levelId: number | null };

export const createInstance = (document: Document, { point, typeId, hostId, levelId }: NewInstance): number => {
  const { elements } = document;
  const type = elements.require(typeId);
  const given = elements.get(hostId ?? undefined);
  const host = given?.className === 'Wall' ? given : undefined;
  const line = lineOf(host);
  const levels = byElevation(document.ofClass('Level'));
  const below = levels.findLast((each) => elevationOf(each) <= point[2] + 1e-6) ?? levels[0];
  const level = given?.className === 'Level' ? given : (elements.get(levelId ?? given?.levelId) ?? below);
  if (
    !level ||
    (!line && (host || /^OST_(Doors|Windows)$/.test(type.category))) ||
    /Tags$|TitleBlocks/.test(type.category)
  ) {
    throw new NotSimulated(
      'Placing a family in anything but a straight wall or on a level, or a door or window without a wall,',
    );
  }
  const along = line ? directionOf(line) : undefined;
  const onLine = line && along ? add(line.start, scale(along, dot(subtract(point, line.start), along))) : point;
  const instance: ModelElement = {
    ...newElement(document, 'FamilyInstance', type.category, { levelId: level.id }),
    hostId: host?.id,
    location: { point: [onLine[0], onLine[1], point[2]], rotation: along ? Math.atan2(along[1], along[0]) : 0 },
  };
  const height = point[2] - elevationOf(level);
  writeBuiltIns(instance, Object.fromEntries(heightsOf(instance).map((name) => [name, height])));
  retypeInstance(document, instance, type);
  withOpenings(document, [instance.id], () => document.add(instance));
  return instance.id;
};

/** A beam or brace. Its profile is not known, so it cannot be drawn. */
export const createMember = (document: Document, curve: Curve, typeId: number, levelId: number): number => {
  const type = document.elements.require(typeId);
  if (type.category !== 'OST_StructuralFraming') throw new NotSimulated('Placing anything but a beam along a curve');
  const member = newElement(document, 'FamilyInstance', type.category, { type, levelId });
  writeBuiltIns(member, { INSTANCE_LENGTH_PARAM: curveLength(curve) });
  return document.add({ ...member, location: curve, shape: 'unknown' });
};

/** For any element but a wall. One that is not placed by a point can no longer be drawn. */
export const retypeInstance = (document: Document, draft: ModelElement, type: ModelElement): void => {
  const place = locationOf(document, draft);
  const model = loadedInstanceOf(document, type);
  const modelPlace = model && document.shapes.location(model.id);
  const area = draft.className === 'FamilyInstance' ? undefined : document.measure(draft, 'HOST_AREA_COMPUTED');
  const thickness = thicknessOf(type);
  assignType(draft, type);
  fitHead(document, draft);
  writeBuiltIns(draft, {
    FLOOR_ATTR_THICKNESS_PARAM: thickness ?? null,
    HOST_AREA_COMPUTED: area ?? null,
    HOST_VOLUME_COMPUTED: area && thickness ? area * thickness : null,
  });
  if (draft.slab && thickness && draft.className === 'Floor') {
    draft.slab = { ...draft.slab, thickness };
    return;
  }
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
  return byType.get(type.lenderId ?? type.id);
};

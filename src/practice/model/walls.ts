import { type Curve, curveLength } from '../ifc/curves.ts';
import { add } from '../ifc/vectors.ts';
import { elevationOf, newElement } from './blank.ts';
import type { Document } from './document.ts';
import { type ModelElement, readNumber, slotOf, writeBuiltIns, writeValue } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { distance, lineOf, type Segment, straightWall } from './geometry.ts';

export type NewWall = Curve & {
  levelId: number;
  typeId: number;
  height: number;
  offset: number;
  isFlipped: boolean;
  structural: boolean;
};

const MAX_FEET = 30_000;

export const createWall = (
  document: Document,
  { start, end, mid, levelId, typeId, height, offset, isFlipped, structural }: NewWall,
): number => {
  const [level, type] = [document.ofKind(levelId, 'Level'), document.ofKind(typeId, 'WallType')];
  if (Math.abs(start[2] - end[2]) > 1e-6) throw new RevitError('Argument', 'The curve of a wall must be horizontal.');
  if (!(height > 0 && height <= MAX_FEET) || Math.abs(offset) > MAX_FEET) {
    throw new RevitError('ArgumentOutOfRange', 'height must be above 0, and it and offset at most 30000 feet.');
  }
  document.requireTransaction();
  const width = readNumber(type, 'WALL_ATTR_WIDTH_PARAM');
  if (width === undefined) throw new NotSimulated(`A new wall of type "${type.name}", whose width the file lacks,`);

  const z = elevationOf(level);
  const length = curveLength({ start, end, mid });
  const wall: ModelElement = {
    ...newElement(document, 'Wall', 'OST_Walls', { type, levelId }),
    location: { start: [start[0], start[1], z], end: [end[0], end[1], z], mid: mid && [mid[0], mid[1], z] },
    shape: mid ? 'unknown' : 'rebuilt',
    isFlipped,
  };
  writeBuiltIns(wall, {
    WALL_STRUCTURAL_USAGE_PARAM: Number(structural),
    WALL_BASE_OFFSET: offset,
    WALL_STRUCTURAL_SIGNIFICANT: Number(structural),
    WALL_ATTR_ROOM_BOUNDING: 1,
    WALL_USER_HEIGHT_PARAM: height,
    CURVE_ELEM_LENGTH: length,
    HOST_AREA_COMPUTED: length * height,
    HOST_VOLUME_COMPUTED: length * height * width,
  });
  return document.add(wall);
};

/** Applies `change`, then works out the wall's length, area and volume again. Its openings keep their size. */
export const reshapeWall = (document: Document, wall: ModelElement, change: (wall: ModelElement) => void): void => {
  const before = straightWall(document, wall);
  if (!before) throw new NotSimulated(`Reshaping wall ${wall.id}, which is not straight or has no width or height,`);
  const area = document.measure(wall, 'HOST_AREA_COMPUTED');
  const stated = distance(before.start, before.end);
  const isPlain =
    wall.shape && wall.shape !== 'borrowed' ? wall.shape === 'rebuilt' : standsAsStated(document, wall, before.height);
  document.update(wall.id, (draft) => {
    const slot = slotOf(draft, 'WALL_USER_HEIGHT_PARAM') ?? -1;
    if (draft.values[slot] === null) writeValue(draft, slot, before.height, true);
    change(draft);
    const after = straightWall(document, draft);
    draft.shape = after && isPlain ? 'rebuilt' : 'unknown';
    if (!after) {
      writeBuiltIns(draft, { HOST_AREA_COMPUTED: area ?? null, HOST_VOLUME_COMPUTED: null });
      return;
    }
    const length = distance(after.start, after.end);
    const growth = length * after.height - stated * before.height;
    const isKnown = area !== undefined && area + growth > 0 && (isPlain || Math.abs(growth) < 1e-9);
    writeBuiltIns(draft, {
      CURVE_ELEM_LENGTH: length,
      HOST_AREA_COMPUTED: isKnown ? area + growth : null,
      HOST_VOLUME_COMPUTED: isKnown ? (area + growth) * after.width : null,
    });
  });
};

/** `LocationCurve.Curve = line`. */
export const setWallLine = (document: Document, wall: ModelElement, { start, end }: Segment): void => {
  if (wall.className !== 'Wall' || document.dependentsOf(wall.id).some(({ ownerViewId }) => !ownerViewId)) {
    throw new NotSimulated('Setting the curve of anything but a wall that hosts nothing');
  }
  const z = lineOf(wall)?.start[2] ?? 0;
  reshapeWall(document, wall, (draft) => {
    draft.location = { start: add(start, [0, 0, z - start[2]]), end: add(end, [0, 0, z - end[2]]) };
  });
};

/** False for a wall that is attached to a roof or has its own profile: its height parameter is then not its height. */
const standsAsStated = ({ shapes }: Document, wall: ModelElement, height: number): boolean =>
  Math.abs((shapes.measure(wall.lenderId ?? wall.id, 'WALL_USER_HEIGHT_PARAM') ?? height) - height) < 0.01;

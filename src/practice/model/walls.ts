import { builtInsOf } from '../ifc/built-ins.ts';
import { add } from '../ifc/vectors.ts';
import type { Document } from './document.ts';
import { assignType, type ModelElement, readNumber, writeBuiltIns } from './element.ts';
import { NotSimulated, RevitError } from './errors.ts';
import { distance, lineOf, type Segment, straightWall } from './geometry.ts';
import { blankElement, elevationOf } from './invented.ts';

export type NewWall = Segment & {
  levelId: number;
  typeId: number;
  height: number;
  offset: number;
  structural: boolean;
};

const MAX_FEET = 30_000;

export const createWall = (
  document: Document,
  { start, end, levelId, typeId, height, offset, structural }: NewWall,
): number => {
  const [level, type] = [document.ofKind(levelId, 'Level'), document.ofKind(typeId, 'WallType')];
  if (Math.abs(start[2] - end[2]) > 1e-6) throw new RevitError('Argument', 'The curve of a wall must be horizontal.');
  if (!(height > 0 && height <= MAX_FEET) || Math.abs(offset) > MAX_FEET) {
    throw new RevitError('ArgumentOutOfRange', 'height must be above 0, and it and offset at most 30000 feet.');
  }
  const { journal } = document;
  const width = readNumber(type, 'WALL_ATTR_WIDTH_PARAM');
  if (width === undefined) throw new NotSimulated(`A new wall of type "${type.name}", whose width the file lacks,`);

  const z = elevationOf(level);
  const length = distance(start, end);
  const wall: ModelElement = {
    ...blankElement(document.elements.newId(), 'Wall', 'OST_Walls', type.name, builtInsOf('Wall', 'OST_Walls')),
    levelId,
    location: { start: [start[0], start[1], z], end: [end[0], end[1], z] },
    shape: 'rebuilt',
  };
  assignType(wall, type);
  writeBuiltIns(wall, {
    WALL_BASE_CONSTRAINT: levelId,
    WALL_BASE_OFFSET: offset,
    WALL_HEIGHT_TYPE: -1,
    WALL_TOP_OFFSET: 0,
    WALL_STRUCTURAL_SIGNIFICANT: Number(structural),
    WALL_ATTR_ROOM_BOUNDING: 1,
    WALL_USER_HEIGHT_PARAM: height,
    CURVE_ELEM_LENGTH: length,
    HOST_AREA_COMPUTED: length * height,
    HOST_VOLUME_COMPUTED: length * height * width,
  });
  document.elements.add(journal, wall);
  return wall.id;
};

/** Applies `change`, then works out the wall's length, area and volume again. Its openings keep their size. */
export const reshapeWall = (document: Document, wall: ModelElement, change: (wall: ModelElement) => void): void => {
  const before = straightWall(document, wall);
  if (!before) throw new NotSimulated(`Reshaping wall ${wall.id}, which is not straight or has no width or height,`);
  const area = document.measure(wall, 'HOST_AREA_COMPUTED');
  // At joins, Revit's own Length differs from that of the exported line.
  const stated = readNumber(wall, 'CURVE_ELEM_LENGTH') ?? distance(before.start, before.end);
  const isPlain = wall.shape ? wall.shape === 'rebuilt' : standsAsStated(document, wall, before.height);
  document.update(wall.id, (draft) => {
    writeBuiltIns(draft, { WALL_USER_HEIGHT_PARAM: before.height });
    change(draft);
    const after = straightWall(document, draft);
    draft.shape = after && isPlain ? 'rebuilt' : 'unknown';
    if (!after) {
      writeBuiltIns(draft, { HOST_AREA_COMPUTED: area ?? null, HOST_VOLUME_COMPUTED: null });
      return;
    }
    const length = stated + distance(after.start, after.end) - distance(before.start, before.end);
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
  if (wall.className !== 'Wall' || document.dependentsOf(wall.id).length > 0) {
    throw new NotSimulated('Setting the curve of anything but a wall that hosts nothing');
  }
  const z = lineOf(wall)?.start[2] ?? 0;
  reshapeWall(document, wall, (draft) => {
    draft.location = { start: add(start, [0, 0, z - start[2]]), end: add(end, [0, 0, z - end[2]]) };
  });
};

/** False for a wall that is attached to a roof or has its own profile: its height parameter is then not its height. */
const standsAsStated = ({ shapes }: Document, wall: ModelElement, height: number): boolean =>
  Math.abs((shapes.measure(wall.id, 'WALL_USER_HEIGHT_PARAM') ?? height) - height) < 0.01;

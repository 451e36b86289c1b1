import type { Catalogue } from './catalogue.ts';
import type { Insert, Storey } from './storey.ts';

export const STOREY_HEIGHT = 3300;
export const ELEMENTS_PER_BLOCK = 147;

/** One level of an office block: four rooms on each side of a corridor. `prefix` keeps each block's Marks apart. */
export const writeBlock = (storey: Storey, kinds: Catalogue, level: number, prefix: string): void => {
  const isTop = level === ROOMS.length;
  const clear = STOREY_HEIGHT - (isTop ? 0 : kinds.floor.width);
  const numbered = (letter: string, index: number): string =>
    `${prefix}${letter}${level}${String(index + 1).padStart(2, '0')}`;
  const mark = (letter: string, index: number): string | undefined =>
    UNMARKED.has(numbered(letter, index).slice(prefix.length)) ? undefined : numbered(letter, index);
  const windows = (first: number): Insert[] =>
    BAYS.flatMap((bay) => [1400, 3600].map((at) => bay * BAY + at + 150)).map((at, index) => ({
      kind: kinds.window,
      at,
      sill: 900,
      mark: mark('W', first + index),
    }));
  const doors = (first: number): Insert[] =>
    BAYS.map((bay) => {
      const isStair = first + bay === STAIR_ROOM;
      return {
        kind: isStair ? kinds.fireDoor : kinds.door,
        at: bay * BAY + (isStair ? 3600 : 1000),
        mark: mark('D', first + bay),
        isFlipped: first === 0,
      };
    });
  const gable = (index: number): Insert => ({
    kind: kinds.tallWindow,
    at: DEPTH / 2 - 150,
    sill: 300,
    mark: mark('W', index),
  });
  const entrance = { kind: kinds.entrance, at: DEPTH / 2 - 150, mark: mark('D', 8) };

  // Outer walls run clockwise, so that what they hold faces outwards.
  storey.wall(kinds.outerWall, [LENGTH + 150, 0], [-150, 0], STOREY_HEIGHT, windows(0));
  storey.wall(kinds.outerWall, [0, 150], [0, DEPTH - 150], STOREY_HEIGHT, [gable(16)]);
  storey.wall(kinds.outerWall, [-150, DEPTH], [LENGTH + 150, DEPTH], STOREY_HEIGHT, windows(8));
  storey.wall(kinds.outerWall, [LENGTH, DEPTH - 150], [LENGTH, 150], STOREY_HEIGHT, [
    level === 1 ? entrance : gable(17),
  ]);
  for (const [side, [near, far]] of ROWS.entries()) {
    const corridorLine = side === 0 ? far + 75 : near - 75;
    storey.wall(kinds.corridorWall, [150, corridorLine], [LENGTH - 150, corridorLine], clear, doors(4 * side));
    for (const bay of BAYS) {
      const [left, right] = [bay === 0 ? 150 : bay * BAY + 50, bay === 3 ? LENGTH - 150 : (bay + 1) * BAY - 50];
      if (bay > 0) storey.wall(kinds.partition, [bay * BAY, near], [bay * BAY, far], clear);
      const name = ROOMS[level - 1]?.[4 * side + bay] ?? '';
      storey.room(
        numbered('', 4 * side + bay),
        name,
        DEPARTMENTS[name] ?? 'Workplace',
        [left, near],
        [right - left, far - near, clear],
      );
    }
  }
  storey.room(numbered('', 8), 'Corridor', 'Circulation', [150, 5575], [LENGTH - 300, 1850, clear]);
  const { floor, roof } = kinds;
  if (level === 1) storey.slab('SLAB', floor, [-150, -150, -floor.width], [LENGTH + 300, DEPTH + 300]);
  else
    storey.slab(
      'SLAB',
      floor,
      [150, 150, -floor.width],
      [LENGTH - 300, DEPTH - 300],
      [
        [300, 8000],
        [1200, 3740],
      ],
    );
  if (isTop) storey.slab('ROOF', roof, [-450, -450, STOREY_HEIGHT], [LENGTH + 900, DEPTH + 900]);
  else storey.stair(kinds.stair, [300, 7600], STOREY_HEIGHT);
};

const [BAY, LENGTH, DEPTH] = [5000, 20000, 13000];
const BAYS = [0, 1, 2, 3];
/** The south and north rows of rooms, between the faces of their walls. */
const ROWS = [
  [150, 5425],
  [7575, 12850],
] as const;
const STAIR_ROOM = 4;
const UNMARKED = new Set(['D203', 'D207', 'D302', 'W105', 'W212']);

const ROOMS = [
  ['Cafe', 'Meeting Room', 'Meeting Room', 'Reception', 'Stair', 'Toilets', 'Plant Room', 'Store'],
  ['Office', 'Office', 'Office', 'Meeting Room', 'Stair', 'Toilets', 'Kitchen', 'Print Room'],
  ['Studio', 'Studio', 'Office', 'Board Room', 'Stair', 'Toilets', 'Library', 'Store'],
];

const DEPARTMENTS: Record<string, string> = {
  Stair: 'Circulation',
  Reception: 'Circulation',
  Cafe: 'Amenity',
  Kitchen: 'Amenity',
  Toilets: 'Amenity',
  'Plant Room': 'Support',
  'Print Room': 'Support',
  Store: 'Support',
};

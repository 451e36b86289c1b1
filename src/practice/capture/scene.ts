import type { Point, Rgb } from '../model/data.ts';

/** One visible element as it is now. Hidden and deleted elements are simply left out. */
export type SceneElement = {
  id: number;
  category: string;
  /** The file's geometry for `id`, turned about the Z axis at the origin and then moved; or a plain straight wall. */
  shape: { rotation?: number; offset?: Point } | { wall: StraightWall };
  /** A graphic override. */
  color?: Rgb;
  /** From 0 (opaque) to 100. */
  transparency?: number;
  selected?: boolean;
  /** Written at `at` in plans: a room's name and number. */
  label?: { text: string; at: Point };
};

/** `start` and `end` are on the centre line at the wall's base. */
export type StraightWall = { start: Point; end: Point; width: number; height: number };

export const directions = [
  'north',
  'northeast',
  'east',
  'southeast',
  'south',
  'southwest',
  'west',
  'northwest',
  'top',
] as const;

export const displayStyles = ['wireframe', 'hidden_line', 'shaded', 'shaded_edges'] as const;

export type Viewpoint =
  /** A floor plan, cut 4 feet above `elevation`. */
  | { kind: 'plan'; elevation: number }
  | { kind: 'direction'; direction: (typeof directions)[number] }
  | { kind: 'perspective'; eye: Point; target: Point }
  /** Looks along `normal`, which is horizontal or straight down, and shows what lies up to `depth` past `origin`. */
  | { kind: 'section'; origin: Point; normal: Point; depth?: number };

export type CaptureOptions = {
  viewpoint: Viewpoint;
  /** From 320 to 2400 pixels. The height follows from what is framed. */
  width: number;
  /** Plans and sections default to `hidden_line`, and 3D views to `shaded_edges`. */
  displayStyle?: (typeof displayStyles)[number];
  /** The elements to frame. The default is all of them. */
  frame?: readonly number[];
  /** Tags and text notes. */
  annotations?: { text: string; at: Point }[];
};

export type Capture = { png: Uint8Array; width: number; height: number };

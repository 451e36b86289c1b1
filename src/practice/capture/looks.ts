import type { Rgb } from '../model/data.ts';
import { type Body, isRoom } from './bodies.ts';
import type { CaptureOptions } from './scene.ts';

export type DisplayStyle = NonNullable<CaptureOptions['displayStyle']>;

/** How a body is drawn: its faces, where it is cut, and its lines. */
export type Look = { face: Rgb; cut: Rgb; ink: Rgb; opacity: number };

export const INK: Rgb = [36, 40, 46];
export const WHITE: Rgb = [255, 255, 255];

export const lookOf = (body: Body, style: DisplayStyle): Look => {
  const { color, transparency, selected, category } = body.element;
  const marked = selected ? SELECTION : color;
  const ink = selected ? mix(SELECTION, INK, 0.45) : INK;
  if (isRoom(body))
    return {
      face: marked ?? ROOM,
      cut: marked ?? ROOM,
      ink: style === 'wireframe' ? (marked ?? ROOM) : ink,
      opacity: 0.45,
    };
  const isShaded = style === 'shaded' || style === 'shaded_edges';
  const own = isShaded && !marked ? Math.max(0.3, body.opacity) : 1;
  const opacity = transparency ? 1 - transparency / 100 : own;
  if (marked) return { face: marked, cut: mix(marked, INK, 0.15), ink: style === 'wireframe' ? marked : ink, opacity };
  // Exports often leave things black that have no appearance, which would hide their lines.
  const face = isShaded ? mix(body.color, WHITE, 0.14) : WHITE;
  return { face, cut: STRUCTURE.test(category) ? POCHE : mix(face, INK, 0.12), ink, opacity };
};

const mix = (a: Rgb, b: Rgb, share: number): Rgb => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

const SELECTION: Rgb = [64, 140, 240];
const ROOM: Rgb = [150, 200, 225];
const POCHE: Rgb = [78, 82, 90];
const STRUCTURE = /^OST_(?:Walls|Floors|Roofs|Ceilings|Columns|Structural|Stairs(?!Railing)|Ramps|Topography)/;

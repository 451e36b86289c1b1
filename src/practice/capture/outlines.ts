import { dot, subtract } from '../ifc/vectors.ts';
import type { Point } from '../model/data.ts';
import { blend, type Canvas } from './canvas.ts';

/** A visible triangle: the body that it belongs to, its plane in view space, and the packed colour of its outline. */
export type Facet = { body: number; normal: Point; corner: Point; ink: number; isCut: boolean };

/**
 * Draws a line wherever neighbouring samples show different bodies, or a fold or step in one. Working on the picture
 * finds the silhouettes of curved things, and is not misled by the seams that meshes have.
 * `shown` holds one more than the index of each sample's facet. `isGap` tells whether two nearnesses are more than some samples apart.
 */
export const drawOutlines = (
  canvas: Canvas,
  shown: Uint32Array,
  facets: Facet[],
  isGap: (a: number, b: number, samples: number) => boolean,
): void => {
  const { width, colors, nearness } = canvas;
  const outline = (here: number, there: number): void => {
    const [front, back] = (nearness[here] ?? 0) >= (nearness[there] ?? 0) ? [here, there] : [there, here];
    const [a, b] = [facets[(shown[front] ?? 0) - 1], facets[(shown[back] ?? 0) - 1]];
    if (!a) return;
    if (b?.body === a.body && a.isCut === b.isCut) {
      const alignment = dot(a.normal, b.normal);
      // Even a small step shows between parallel faces, while a curved face may fall away steeply.
      const isStep = alignment > 0.9999999 && Math.abs(dot(a.normal, subtract(a.corner, b.corner))) > 0.02;
      if (alignment > 0.85 && !isGap(nearness[front] ?? 0, nearness[back] ?? 0, isStep ? 0.5 : 25)) return;
    }
    colors[front] = a.ink;
    colors[back] = blend(colors[back] ?? 0, a.ink, a.isCut ? 1 : 0.45);
  };
  for (let at = 0; at < shown.length - width; at++) {
    const facet = shown[at];
    if (facet !== shown[at + 1] && (at + 1) % width !== 0) outline(at, at + 1);
    if (facet !== shown[at + width]) outline(at, at + width);
  }
};

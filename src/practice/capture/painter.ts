import { compose, cross, dot, normalize, pointAt, scale, subtract, transformAll } from '../ifc/vectors.ts';
import type { Point, Rgb } from '../model/data.ts';
import type { Body } from './bodies.ts';
import type { Camera } from './camera.ts';
import { blend, type Canvas, pack } from './canvas.ts';
import { clip, cut, type Plane, planesThrough } from './clipping.ts';
import { creasesOf } from './creases.ts';
import { type DisplayStyle, type Look, lookOf } from './looks.ts';
import { drawOutlines, type Facet } from './outlines.ts';

/** A body in view space, with the planes that pass through it. */
type Seen = { body: Body; index: number; look: Look; planes: Plane[]; depth: number };
type Visit = (corners: Point[], normal: Point, isCut: boolean) => void;

export class Painter {
  readonly #canvas: Canvas;
  readonly #camera: Camera;
  readonly #style: DisplayStyle;
  readonly #zoom: number;

  constructor(canvas: Canvas, camera: Camera, style: DisplayStyle) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#style = style;
    this.#zoom = camera.zoom * canvas.width;
  }

  paint(bodies: Body[]): void {
    const seen = bodies.flatMap((body, index): Seen[] => {
      const hull = transformAll(this.#camera.toView, body.hull);
      const planes = planesThrough(this.#camera.planes, hull);
      const depth = (hull[2] ?? 0) + (hull[23] ?? 0);
      return planes ? [{ body, index, look: lookOf(body, this.#style), planes, depth }] : [];
    });
    if (this.#style === 'wireframe') {
      // Marked lines go last, so that others do not cover them.
      const isMarked = ({ body }: Seen): number => Number(Boolean(body.element.color ?? body.element.selected));
      for (const each of seen.sort((a, b) => isMarked(a) - isMarked(b))) this.#drawLines(each);
      return;
    }
    this.#paintOpaque(seen.filter(({ look }) => look.opacity >= 1));
    for (const each of seen.filter(({ look }) => look.opacity < 1).sort((a, b) => b.depth - a.depth)) {
      this.#paintClear(each);
      if (this.#style !== 'shaded') this.#drawLines(each);
    }
  }

  /** From view space to the canvas. */
  project([x, y, z]: Point): Point {
    const { isPerspective } = this.#camera;
    const zoom = isPerspective ? this.#zoom / z : this.#zoom;
    return [this.#canvas.width / 2 + x * zoom, this.#canvas.height / 2 + y * zoom, isPerspective ? 1 / z : -z];
  }

  #paintOpaque(seen: Seen[]): void {
    const { colors, nearness } = this.#canvas;
    const shown = new Uint32Array(colors.length);
    const facets: Facet[] = [];
    // Of two faces in one plane the first stays, instead of the two speckling each other.
    const [times, plus] = this.#camera.isPerspective ? [1 - 2e-5, 0] : [1, -0.002];
    let [color, isShown] = [0, false];
    const span = (from: number, to: number, first: number, slope: number): void => {
      for (let at = from, near = first; at < to; at++, near += slope) {
        if (near * times + plus <= (nearness[at] ?? 0)) continue;
        nearness[at] = near;
        colors[at] = color;
        shown[at] = facets.length + 1;
        isShown = true;
      }
    };
    for (const each of seen) {
      this.#eachFace(each, (corners, normal, isCut) => {
        color = pack(isCut ? each.look.cut : this.#lit(each.look.face, normal));
        isShown = false;
        this.#fill(corners, span);
        if (isShown)
          facets.push({
            body: each.index,
            normal,
            corner: corners[0] ?? normal,
            ink: pack(each.look.ink),
            isCut,
          });
      });
    }
    if (this.#style === 'shaded') return;
    drawOutlines(
      this.#canvas,
      shown,
      facets,
      (a, b, samples) => (a - b) * this.#zoom > samples * (this.#camera.isPerspective ? b : 1),
    );
  }

  #paintClear(seen: Seen): void {
    const { colors, nearness } = this.#canvas;
    // The eye passes through two faces of a solid.
    const share = 1 - Math.sqrt(1 - seen.look.opacity);
    this.#eachFace(seen, (corners, normal, isCut) => {
      const color = pack(isCut ? seen.look.cut : this.#lit(seen.look.face, normal));
      this.#fill(corners, (from, to, first, slope) => {
        for (let at = from, near = first; at < to; at++, near += slope) {
          if (this.#advanced(near, 0.5) > (nearness[at] ?? 0)) colors[at] = blend(colors[at] ?? 0, color, share);
        }
      });
    });
  }

  #drawLines({ body, look, planes }: Seen): void {
    const points = this.#pointsOf(body);
    const draw = (line: Point[], within: Plane[], thickness: number): void => {
      const [a, b] = clip(line, within).map((point) => this.project(point));
      if (a && b)
        this.#canvas.line(
          [a[0], a[1], this.#advanced(a[2], 2)],
          [b[0], b[1], this.#advanced(b[2], 2)],
          look.ink,
          thickness,
        );
    };
    const weight = this.#style === 'wireframe' && (body.element.selected || body.element.color) ? 3 : 1;
    for (const ends of creasesOf(body.mesh))
      draw(
        ends.map((index) => pointAt(points, 3 * index)),
        planes,
        weight,
      );
    for (const plane of planes.filter(({ caps }) => caps)) {
      const others = planes.filter((other) => other !== plane);
      for (const line of cut(points, body.mesh.triangles, plane).lines) draw(line, others, weight + 1);
    }
  }

  /** Visits the faces that close the body's cuts, and then what is left of its own. Normals point away from the eye. */
  #eachFace({ body, planes }: Seen, visit: Visit): void {
    const points = this.#pointsOf(body);
    const { triangles } = body.mesh;
    for (const plane of planes.filter(({ caps }) => caps)) {
      const others = planes.filter((other) => other !== plane);
      for (const face of cut(points, triangles, plane).faces) visit(clip(face, others), plane.normal, true);
    }
    for (let at = 0; at < triangles.length; at += 3) {
      const a = pointAt(points, 3 * (triangles[at] ?? 0));
      const b = pointAt(points, 3 * (triangles[at + 1] ?? 0));
      const c = pointAt(points, 3 * (triangles[at + 2] ?? 0));
      const normal = normalize(cross(subtract(b, a), subtract(c, a)));
      const facing = this.#camera.isPerspective ? dot(normal, a) : normal[2];
      if (Math.abs(facing) > 1e-6) visit(clip([a, b, c], planes), scale(normal, Math.sign(facing)), false);
    }
  }

  #fill(corners: Point[], span: Parameters<Canvas['scan']>[3]): void {
    const projected = corners.map((corner) => this.project(corner));
    for (let last = 2; last < projected.length; last++) {
      const [a, b, c] = [projected[0], projected[last - 1], projected[last]];
      if (a && b && c) this.#canvas.scan(a, b, c, span);
    }
  }

  #pointsOf({ matrix, mesh }: Body): Float64Array {
    return transformAll(compose(this.#camera.toView, matrix), mesh.points);
  }

  /** A nearness brought some samples closer, so that a line is not hidden by its own face. */
  #advanced(nearness: number, samples: number): number {
    return nearness + (samples / this.#zoom) * (this.#camera.isPerspective ? nearness : 1);
  }

  /** The light is over the viewer's left shoulder. */
  #lit(color: Rgb, normal: Point): Rgb {
    return this.#style === 'hidden_line' ? color : scale(color, Math.min(1, 0.68 + 0.4 * dot(normal, LIGHT)));
  }
}

const LIGHT = normalize([0.3, 0.55, 0.78]);

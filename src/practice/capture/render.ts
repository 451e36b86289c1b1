import { Failure } from '../../platform/errors.ts';
import { append } from '../ifc/relations.ts';
import type { Shapes } from '../ifc/shapes.ts';
import { boxAround, transform } from '../ifc/vectors.ts';
import { type Body, bodiesOf, isRoom } from './bodies.ts';
import { aim, type Camera } from './camera.ts';
import { Canvas, SAMPLES } from './canvas.ts';
import { drawableWords, textWidth, write } from './lettering.ts';
import { INK, WHITE } from './looks.ts';
import { Painter } from './painter.ts';
import type { Capture, CaptureOptions, SceneElement } from './scene.ts';

/** Marks the picture, so that it never passes for Revit's. */
export const finish = (canvas: Canvas): Capture => {
  const [width, height] = [canvas.width / SAMPLES, canvas.height / SAMPLES];
  drawMark(canvas, letterHeightFor(width));
  return { png: canvas.toPng({ Software: 'pyrevit-tui practice host, not Revit' }), width, height };
};

const letterHeightFor = (width: number): number => SAMPLES * Math.max(7, Math.round(width / 130));

/** A picture of the elements. One with nothing in its range is blank, as Revit's is, and says so. */
export const paintView = (shapes: Shapes, elements: Iterable<SceneElement>, options: CaptureOptions): Canvas => {
  const { viewpoint, width, frame = [] } = options;
  const bodies = bodiesOf(shapes, [...elements]);
  const wanted = new Set(frame.flatMap((id) => [id, ...shapes.parts(id)]));
  const framed = bodies.filter(({ element }) => wanted.size === 0 || wanted.has(element.id));
  if (wanted.size > 0 && framed.length === 0) {
    throw new Failure(
      'nothing_to_capture',
      'None of those elements has visible geometry. Name model elements, such as walls.',
    );
  }
  const camera = aim(viewpoint, framed, wanted.size > 0);
  const height = Math.round(width * (camera?.aspect ?? 0.6));
  const canvas = new Canvas(width, height);
  const letterHeight = letterHeightFor(width);
  if (camera) {
    const isDrawing = viewpoint.kind === 'plan' || viewpoint.kind === 'section';
    const painter = new Painter(canvas, camera, options.displayStyle ?? (isDrawing ? 'hidden_line' : 'shaded_edges'));
    // Revit does not draw rooms. They show here when they are what the picture is about.
    const areAllRooms = bodies.every(isRoom);
    const isAbout = ({ id, color, selected }: SceneElement): boolean => Boolean(color ?? selected) || wanted.has(id);
    painter.paint(bodies.filter((body) => !isRoom(body) || areAllRooms || isAbout(body.element)));
    if (viewpoint.kind === 'plan') drawLabels(canvas, painter, camera, bodies, viewpoint.elevation, letterHeight);
    for (const { text, at } of options.annotations ?? []) {
      const [x, y] = painter.project(transform(camera.toView, at));
      const words = drawableWords(text).join(' ');
      const left = x - textWidth(words, letterHeight) / 2;
      write(canvas, words, left, y + letterHeight / 2, letterHeight, WHITE, 3 * SAMPLES);
      write(canvas, words, left, y + letterHeight / 2, letterHeight, INK);
    }
  } else {
    const note = 'NOTHING IS VISIBLE IN THIS VIEW';
    write(canvas, note, (canvas.width - textWidth(note, letterHeight)) / 2, canvas.height / 2, letterHeight, INK);
  }
  return canvas;
};

const drawMark = (canvas: Canvas, size: number): void => {
  const text = 'PRACTICE HOST - NOT REVIT';
  canvas.rectangle(0, canvas.height - 2 * size, textWidth(text, size) + 2 * size, 2 * size, [176, 84, 0]);
  write(canvas, text, size, canvas.height - size / 2, size, WHITE);
};

/** Labels the rooms that the plan cuts. A label too wide for its room shrinks, and then keeps only its last word. */
const drawLabels = (
  canvas: Canvas,
  painter: Painter,
  camera: Camera,
  bodies: Body[],
  elevation: number,
  largest: number,
): void => {
  const hulls = new Map<SceneElement, Float64Array[]>();
  for (const { element, hull } of bodies) if (element.label) append(hulls, element, hull);
  for (const [{ label }, hull] of hulls) {
    const box = boxAround(hull);
    if (!label || !box || box.min[2] > elevation + 4 || box.max[2] < elevation + 1) continue;
    const [x, y] = painter.project(transform(camera.toView, label.at));
    const room = (box.max[0] - box.min[0]) * camera.zoom * canvas.width * 0.88;
    const words = drawableWords(label.text);
    const layouts = [[words.slice(0, -1).join(' '), ...words.slice(-1)].filter(Boolean), words, words.slice(-1)];
    const sizeOf = (lines: string[]): number => Math.min(largest, ...lines.map((line) => room / textWidth(line, 1)));
    const lines = layouts.find((layout) => sizeOf(layout) >= Math.max(6 * SAMPLES, 0.6 * largest)) ?? [];
    const size = sizeOf(lines);
    for (const [index, line] of lines.entries()) {
      const left = x - textWidth(line, size) / 2;
      const base = y + size * (0.5 + 1.6 * (index - (lines.length - 1) / 2));
      write(canvas, line, left, base, size, WHITE, 3 * SAMPLES);
      write(canvas, line, left, base, size, INK);
    }
  }
};

// Turns a view, with its overrides and limits, into a scene for the painter.
import { count } from '../../platform/text.ts';
import { tagText } from '../api/drawing-calls.ts';
import type { Canvas } from '../capture/canvas.ts';
import { paintView } from '../capture/render.ts';
import { type CaptureOptions, directions, type SceneElement, type Viewpoint } from '../capture/scene.ts';
import type { Shapes } from '../ifc/shapes.ts';
import { scale } from '../ifc/vectors.ts';
import { elevationOf } from '../model/blank.ts';
import type { Rgb } from '../model/data.ts';
import type { Document } from '../model/document.ts';
import type { ModelElement, Overrides } from '../model/element.ts';
import { compileFilter } from '../model/filters.ts';
import { slabSolids } from '../model/floors.ts';
import { hasKnownShape, straightWall } from '../model/geometry.ts';
import { governorOf } from '../model/templates.ts';
import { filtersOf, frameOf, isDrawn, isHiddenIn, limitsOf, type View } from '../model/views.ts';

const COLOR_OVERRIDES = [
  'SurfaceForegroundPattern',
  'CutForegroundPattern',
  'SurfaceBackgroundPattern',
  'CutBackgroundPattern',
];

/** With no view, it shows the whole model. `mode` is that of the capture. */
export const drawView = (
  document: Document,
  view: View | undefined,
  mode: string,
  options: CaptureOptions,
): { canvas: Canvas; note?: string } => {
  const selected = new Set(mode === 'screen' ? document.selection : []);
  const isWithin = view && compileFilter(document, limitsOf(document, view));
  const isShown = (element: ModelElement): boolean =>
    !view || (!isHiddenIn(document, view, element, mode !== 'export') && isWithin?.(element) === true);
  const visible = document.elements.all().filter((element) => isDrawn(element) && isShown(element));
  const overridesOf = view && overridesIn(document, view);
  const scene = visible.map((element) => ({
    ...sceneElement(document, element, view, overridesOf?.(element) ?? {}),
    selected: selected.has(element.id),
  }));
  const annotations = view ? annotationsIn(document, view).filter(({ element }) => isShown(element)) : [];
  const outdated = visible.filter((element) => !hasKnownShape(document, element)).length;
  return {
    canvas: paintView(currentShapes(document), scene, { ...options, annotations }),
    note:
      outdated > 0
        ? `Edits changed the shape of ${count(outdated, 'element')}, drawn as loaded or left out.`
        : undefined,
  };
};

export const viewpointOf = (document: Document, view: View): Viewpoint => {
  const crop = view.className === 'ViewSection' && frameOf(view, 'CropBox');
  if (crop) return { kind: 'section', origin: crop.origin, normal: scale(crop.axes[2], -1), depth: -crop.min[2] };
  if (view.className !== 'View3D')
    return { kind: 'plan', elevation: elevationOf(document.elements.get(view.view.levelId)) };
  const [, , [x = -1, y = 1] = []] = Array.isArray(view.settings?.Orientation) ? view.settings.Orientation : [];
  const eighths = Math.round((4 * Math.atan2(-x, -y)) / Math.PI + 8) % 8;
  return { kind: 'direction', direction: Math.hypot(x, y) < 0.1 ? 'top' : (directions[eighths] ?? 'southeast') };
};

/** The view's tags and text notes. */
export const annotationsIn = (document: Document, view: View): (Annotation & { element: ModelElement })[] =>
  document.dependentsOf(view.id).flatMap((element) => {
    const { className, location, settings } = element;
    if (!/^(TextNote|IndependentTag)$/.test(className) || !location || !('point' in location)) return [];
    return {
      element,
      at: location.point,
      text: className === 'TextNote' ? String(settings?.Text) : tagText(document, element),
    };
  });

type Annotation = NonNullable<CaptureOptions['annotations']>[number];

/** As in Revit: an element's own overrides beat those of filters, the first filter beats the rest, and all beat categories. */
const overridesIn = (document: Document, view: View): ((element: ModelElement) => Overrides) => {
  const byCategory = governorOf(document, view, 'VIS_GRAPHICS_MODEL').view?.overrides;
  const filters = filtersOf(document, view)
    .map(({ filter, overrides }) => ({ passes: compileFilter(document, filter), overrides }))
    .reverse();
  return (element) =>
    Object.assign(
      {},
      byCategory?.get(element.category),
      ...filters.map(({ passes, overrides }) => passes(element) && overrides),
      view.view.overrides.get(element.id),
    );
};

/** The file's shapes, and those of the elements that scripts made or retyped. */
const currentShapes = ({ shapes, elements }: Document): Shapes => ({
  ...shapes,
  hostOf: (id) => elements.get(id)?.hostId,
  solids: (id): ReturnType<Shapes['solids']> => {
    const { slab, lenderId = id } = elements.get(id) ?? {};
    return slab ? slabSolids(slab) : shapes.solids(lenderId);
  },
});

const sceneElement = (
  document: Document,
  element: ModelElement,
  view: View | undefined,
  overrides: Overrides,
): SceneElement => {
  const { id, category, className, location, name } = element;
  const wall = element.shape === 'rebuilt' ? straightWall(document, element) : undefined;
  const isLabelled = className === 'Room' && (!view || element.levelId === view.view.levelId);
  return {
    id,
    category,
    shape: wall ? { wall } : (element.pose ?? {}),
    color: colorOf(overrides),
    transparency: typeof overrides.Transparency === 'number' ? overrides.Transparency : undefined,
    label: isLabelled && location && 'point' in location ? { text: name, at: location.point } : undefined,
  };
};

/** As in Revit, a fill colour shows only together with a pattern. Failing that, the line colour stands in. */
const colorOf = (overrides: Overrides): Rgb | undefined => {
  const filled = COLOR_OVERRIDES.filter(
    (fill) => Number(overrides[`${fill}Id`]) > 0 && overrides[`Is${fill}Visible`] !== false,
  );
  const color = [...filled, 'ProjectionLine', 'CutLine'].map((name) => overrides[`${name}Color`]).find(Array.isArray);
  return color && [color[0], color[1], color[2]];
};

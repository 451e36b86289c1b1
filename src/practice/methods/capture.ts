import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { renderCapture } from '../capture/render.ts';
import type { Capture, SceneElement, Viewpoint } from '../capture/scene.ts';
import type { Shapes } from '../ifc/shapes.ts';
import type { Rgb } from '../model/data.ts';
import type { Document } from '../model/document.ts';
import type { ModelElement, Overrides } from '../model/element.ts';
import { slabSolid } from '../model/floors.ts';
import { hasKnownShape, straightWall } from '../model/geometry.ts';
import { elevationOf } from '../model/invented.ts';
import { activeView, allViews, describeView, isDrawn, isHiddenIn, type View } from '../model/views.ts';
import type { CaptureParams } from './params.ts';

const COLOR_OVERRIDES = [
  'SurfaceForegroundPattern',
  'CutForegroundPattern',
  'SurfaceBackgroundPattern',
  'CutBackgroundPattern',
];

export const capture = (document: Document, params: CaptureParams): Capture & { described: JsonObject } => {
  const { mode, width, detail_level, display_style } = params;
  const view = params.view.toLowerCase() === '3d' ? undefined : findView(document, params);
  const [viewpoint, describedView] = view ? [viewpointOf(document, view), describeView(view)] : temporaryView(params);
  const framed = view ? [] : (params.elements ?? []);
  const frame = framed.flatMap((id) => document.elements.get(Number(id))?.id ?? []);
  const missing = framed.filter((id) => !document.elements.get(Number(id)));
  if (framed.length > 0 && frame.length === 0) {
    throw new Failure('invalid_params', 'None of "elements" exists in the document. Check the ids.');
  }

  const selected = new Set(mode === 'screen' ? document.selection : []);
  const visible = document.elements
    .all()
    .filter((element) => isDrawn(element) && !(view && isHiddenIn(view.view, element, mode !== 'export')));
  const scene = visible.map((element) => ({
    ...sceneElement(document, element, view),
    selected: selected.has(element.id),
  }));
  const outdated = visible.filter((element) => !hasKnownShape(document, element)).length;
  try {
    return {
      ...renderCapture(currentShapes(document), scene, {
        viewpoint,
        width,
        displayStyle: display_style,
        frame: frame.length > 0 ? frame : undefined,
      }),
      described: {
        mode,
        view: describedView,
        detail_level,
        display_style,
        ...(missing.length > 0 && { missing_ids: missing.slice(0, 100) }),
        ...(outdated > 0 && {
          note: `Edits changed the shape of ${outdated} of the elements. They are drawn as they were loaded.`,
        }),
      },
    };
  } catch (error) {
    throw error instanceof Failure ? new Failure('capture_failed', error.message) : error;
  }
};

/** The file's shapes, and those of the elements that scripts made or retyped. */
const currentShapes = ({ shapes, elements }: Document): Shapes => ({
  ...shapes,
  hostOf: (id) => elements.get(id)?.hostId,
  solids: (id): ReturnType<Shapes['solids']> => {
    const { slab, lenderId = id } = elements.get(id) ?? {};
    return slab ? [slabSolid(slab)] : shapes.solids(lenderId);
  },
});

const findView = (document: Document, { view: wanted, mode }: CaptureParams): View => {
  const views = allViews(document);
  const name = wanted.toLowerCase() === 'active' ? String(activeView(document).id) : wanted.toLowerCase();
  const view = views.find(({ id }) => String(id) === name) ?? views.find((other) => other.name.toLowerCase() === name);
  if (!view) {
    const names = views.map((other) => `"${other.name}"`).join(', ');
    throw new Failure('view_not_found', `There is no view "${wanted}". Use "3d", "active" or one of ${names}.`);
  }
  if (view.className === 'ViewSheet') {
    throw new Failure('view_not_supported', 'The practice host does not draw sheets. Capture the views on it.');
  }
  if (mode !== 'export' && view.id !== document.activeViewId) {
    throw new Failure('view_not_open', `Only the active view is open. Capture "${view.name}" with mode "export".`);
  }
  return view;
};

const viewpointOf = (document: Document, { view }: View): Viewpoint =>
  view.type === 'ThreeD'
    ? { kind: 'direction', direction: 'southeast' }
    : { kind: 'plan', elevation: elevationOf(document.elements.get(view.levelId)) };

const temporaryView = ({ eye, target, section, direction }: CaptureParams): [Viewpoint, JsonObject] => {
  if (eye && target) {
    return [
      { kind: 'perspective', eye, target },
      { name: 'temporary perspective view', type: 'ThreeD', eye, target },
    ];
  }
  if (!section)
    return [
      { kind: 'direction', direction },
      { name: 'temporary isometric 3D view', type: 'ThreeD', direction },
    ];
  const { origin, normal } = section;
  return [
    { kind: 'section', ...section },
    { name: 'temporary section view', type: 'Section', origin, normal },
  ];
};

const sceneElement = (document: Document, element: ModelElement, view: View | undefined): SceneElement => {
  const { id, category, className, location, name } = element;
  const wall = element.shape === 'rebuilt' ? straightWall(document, element) : undefined;
  const overrides = view?.view.overrides.get(id) ?? {};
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

import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { finish } from '../capture/render.ts';
import type { Capture, Viewpoint } from '../capture/scene.ts';
import type { Document } from '../model/document.ts';
import { activeView, allViews, describeView, type View } from '../model/views.ts';
import type { CaptureParams } from './params.ts';
import { drawSheet } from './sheet-picture.ts';
import { drawView, viewpointOf } from './view-picture.ts';

export const capture = (document: Document, params: CaptureParams): Capture & { described: JsonObject } => {
  const { mode, width, detail_level, display_style } = params;
  const view = params.view.toLowerCase() === '3d' ? undefined : findView(document, params);
  if (view?.className === 'ViewSheet') {
    return { ...finish(drawSheet(document, view, width)), described: { mode, view: describeView(view) } };
  }
  const [viewpoint, describedView] = view ? [viewpointOf(document, view), describeView(view)] : temporaryView(params);
  const framed = view ? [] : (params.elements ?? []);
  const frame = framed.flatMap((id) => document.elements.get(Number(id))?.id ?? []);
  const missing = framed.filter((id) => !document.elements.get(Number(id)));
  if (framed.length > 0 && frame.length === 0) {
    throw new Failure('invalid_params', 'None of "elements" exists in the document. Check the ids.');
  }
  try {
    const { canvas, note } = drawView(document, view, mode, { viewpoint, width, displayStyle: display_style, frame });
    const described = { mode, view: describedView, detail_level, display_style, note };
    return {
      ...finish(canvas),
      described: { ...described, ...(missing.length > 0 && { missing_ids: missing.slice(0, 100) }) },
    };
  } catch (error) {
    throw error instanceof Failure ? new Failure('capture_failed', error.message) : error;
  }
};

const findView = (document: Document, { view: wanted, mode }: CaptureParams): View => {
  const views = allViews(document);
  const name = wanted.toLowerCase() === 'active' ? String(activeView(document).id) : wanted.toLowerCase();
  const view = views.find(({ id }) => String(id) === name) ?? views.find((other) => other.name.toLowerCase() === name);
  if (!view) {
    const names = views.map((other) => `"${other.name}"`).join(', ');
    throw new Failure('view_not_found', `There is no view "${wanted}". Use "3d", "active" or one of ${names}.`);
  }
  if (/^View(Schedule|Drafting)$/.test(view.className)) {
    throw new Failure(
      'view_not_supported',
      'The practice host draws a schedule only on a sheet, and no drafting view.',
    );
  }
  if (mode !== 'export' && view.id !== document.activeViewId) {
    throw new Failure('view_not_open', `Only the active view is open. Capture "${view.name}" with mode "export".`);
  }
  return view;
};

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

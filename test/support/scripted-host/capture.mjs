import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { encode } from 'fast-png';
import { activeView } from './context.mjs';
import { requireDocument, targetOf } from './documents.mjs';
import { stamp } from './folders.mjs';
import { invalid, list, oneOf, optional } from './params.mjs';
import { hex, Refusal, revit, since } from './state.mjs';

const directions = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'top'];
const views = [activeView, { id: 1204, name: 'Level 1', type: 'FloorPlan' }];

export const readCapture = (params) => {
  const view = optional(params, 'view', 'string', 'active');
  const mode = oneOf(params, 'mode', ['export', 'viewport', 'screen'], 'export');
  const asked = optional(params, 'width', 'integer', 1280);
  const width = Math.min(2400, Math.max(320, asked));
  if (since('D') && width !== asked) throw invalid("'width' must be from 320 to 2400.");
  if (view === '3d' && mode !== 'export') throw invalid("View '3d' needs mode 'export'.");
  list(params, 'elements', 'integer', since('D') ? 20_000 : undefined);
  const camera = { direction: oneOf(params, 'direction', directions, 'southeast') };
  return { view, mode, width, camera, ...(since('S') && readCamera(params, view, mode)) };
};

export const capture = ({ view: name, mode, width, camera, style }, request) => {
  requireDocument(targetOf(request));
  const view =
    name === '3d'
      ? { name: 'temporary isometric 3D view', type: camera.origin ? 'Section' : 'ThreeD', ...camera }
      : views.find((known) => ['active', known.name, String(known.id)].includes(name));
  if (!view) throw new Refusal('view_not_found', `No view is called '${name}'.`);
  const height = Math.round(width * 0.686);
  const png = Buffer.from(encode({ width, height, channels: 1, data: new Uint8Array(width * height).fill(200) }));
  const file = path.join(revit.agentDir, 'captures', `${stamp()}-${hex(6)} - ${view.type} - ${view.name}.png`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, png);
  return { mode, view, ...style, path: file, width, height, image_base64: png.toString('base64') };
};

/** The params that R ignores. */
const readCamera = (params, view, mode) => {
  const [eye, target] = ['eye', 'target'].map((name) => params[name] && point(params, name));
  const section = optional(params, 'section', 'object');
  const style = {
    detail_level: oneOf(params, 'detail_level', ['coarse', 'medium', 'fine']),
    display_style: oneOf(params, 'display_style', ['wireframe', 'hidden_line', 'shaded', 'shaded_edges']),
  };
  if (mode === 'screen' && (style.detail_level || style.display_style)) throw invalid("Mode 'screen' takes no style.");
  if (!eye !== !target || (eye && `${eye}` === `${target}`))
    throw invalid("Give distinct 'eye' and 'target' together.");
  if ((eye || section) && view !== '3d') throw invalid("A camera or section needs view '3d'.");
  if (!section) return { style, ...(eye && { camera: { eye, target } }) };
  const [origin, normal] = [point(section, 'origin'), point(section, 'normal')];
  const [across, down] = [Math.hypot(normal[0], normal[1]) > 0, normal[2] < 0];
  if (eye || normal[2] > 0 || across === down || optional(section, 'depth', 'number', 1) <= 0) {
    throw invalid("'section' needs a horizontal or downward normal, a depth above 0, and no 'eye'.");
  }
  return { style, camera: { origin, normal } };
};

const point = (params, name) => {
  const coordinates = list(params, name, 'number');
  if (coordinates.length !== 3) throw invalid(`'${name}' must be [x, y, z].`);
  return coordinates;
};

import { activeView } from './context.mjs';
import { reference, requireDocument, targetOf } from './documents.mjs';
import { double } from './json.mjs';
import { door } from './outcome.mjs';
import { invalid, list, oneOf, optional } from './params.mjs';
import { revit, since } from './state.mjs';

export const readInspect = (params) => {
  const ids = list(params, 'ids', 'integer', 50);
  if (ids.length === 0) throw invalid("'ids' is required.");
  return { ids: since('D') ? [...new Set(ids)] : ids, parameters: optional(params, 'parameters', 'boolean', true) };
};

export const inspect = ({ ids, parameters }, request) => {
  const document = reference(requireDocument(targetOf(request)));
  const elements = ids.map((id) => (exists(id) ? describe(id, document, parameters) : { id, found: false }));
  return { document, elements };
};

export const readShow = (params) => {
  const action = oneOf(params, 'action', ['select', 'isolate', 'hide', 'reset'], 'select');
  const ids = list(params, 'ids', 'integer', 20_000);
  const categories = list(params, 'categories', 'string', since('D') ? 100 : undefined);
  if (action !== 'reset' && ids.length + categories.length === 0) throw invalid("Give 'ids' or 'categories'.");
  return { action, ids, categories, zoom: optional(params, 'zoom', 'boolean', false) };
};

export const show = ({ action, ids, categories, zoom }, request) => {
  requireDocument(targetOf(request));
  if (action === 'reset') return { action, view: activeView, reset: true };
  const doors = categories.some((name) => /^(OST_)?Doors$/i.test(name)) ? revit.elements : [];
  const shown = [...new Set([...ids.filter(exists), ...doors])];
  const missing = ids.filter((id) => !exists(id)).slice(0, 100);
  if (action === 'select' && shown.length > 0) revit.selection = shown;
  return {
    ...{ action, view: activeView, count: shown.length },
    ...(missing.length > 0 && { missing_ids: missing }),
    ...(shown.length === 0 ? { note: 'No element matched.' } : zoom && { zoomed: true }),
  };
};

const exists = (id) => revit.elements.includes(id);

const describe = (id, document, withParameters) => ({
  id,
  found: true,
  unique_id: `3b8e51c2-7a10-4d6f-9c55-0e2f8a41d7b3-${BigInt.asUintN(64, BigInt(id)).toString(16).padStart(8, '0')}`,
  ...door(id),
  type: { id: 88214, name: '0915 x 2134mm' },
  level: { id: 694, name: 'Level 2' },
  owner_view: null,
  workset: null,
  location: { point: [21.5, double(8), 13.12], rotation: double(0) },
  bounding_box: { min: [19.8, 7.6, 13.12], max: [23.2, 8.4, 20.3] },
  link: { destination: 'element', document, ids: [id] },
  ...(withParameters && { parameters }),
});

const parameters = [
  {
    name: 'Comments',
    storage: 'String',
    display: null,
    value: null,
    read_only: false,
    builtin: 'ALL_MODEL_INSTANCE_COMMENTS',
  },
  { name: 'Height', storage: 'Double', display: '3000', value: 9.84251968503937, read_only: true },
  { name: 'Mark', storage: 'String', display: 'D-201', value: 'D-201', read_only: false, builtin: 'ALL_MODEL_MARK' },
];

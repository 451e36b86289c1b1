import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { categories as knownCategories } from '../ifc/categories.ts';
import type { Application } from '../model/application.ts';
import type { Document } from '../model/document.ts';
import { categoryOf } from '../model/element.ts';
import { activeView, belongsToView, changeVisibility, describeView, hasTemporaryMode } from '../model/views.ts';
import type { ShowParams } from './params.ts';

const MAX_LISTED = 100;

/** Changes what the active view shows. That is no change to the model, so it needs no transaction. */
export const show = (application: Application, params: ShowParams): JsonObject => {
  const { action, ids = [], zoom } = params;
  const document = activeIfNamed(application, params.document);
  const view = activeView(document);
  const reply = { action, view: describeView(view) };
  if (action === 'reset') {
    const reset = hasTemporaryMode(view.view);
    changeVisibility(view.view, 'reset', []);
    return { ...reply, reset };
  }

  const categories = new Set(params.categories?.map(builtInCategory));
  const inCategories = document.elements
    .all()
    .filter((element) => categories.has(categoryOf(element) ?? '') && belongsToView(document, view, element));
  const found = [...new Set([...ids.flatMap((id) => document.elements.get(Number(id)) ?? []), ...inCategories])];
  const missing = ids.filter((id) => !document.elements.get(Number(id)));
  const elsewhere = found.filter((element) => !belongsToView(document, view, element)).map(({ id }) => id);
  const counted = { ...reply, count: found.length, ...listed('missing_ids', missing) };
  if (found.length === 0) return { ...counted, note: 'No element matched, so nothing changed.' };

  const foundIds = found.map(({ id }) => id);
  if (action === 'select') document.selection = foundIds;
  else changeVisibility(view.view, action === 'hide' ? 'hideForNow' : 'isolate', foundIds);
  const zoomed = zoom && elsewhere.length < found.length;
  const zoom_error = { type: 'zoom_failed', message: `None of the elements is in the view "${view.name}".` };
  return { ...counted, ...listed('not_in_view_ids', elsewhere), zoomed, ...(zoom && !zoomed && { zoom_error }) };
};

const listed = (name: string, ids: unknown[]): JsonObject =>
  ids.length > 0 ? { [name]: ids.slice(0, MAX_LISTED) } : {};

const activeIfNamed = (application: Application, name: ShowParams['document']): Document => {
  try {
    const document = application.find(name);
    if (document === application.active) return document;
  } catch {
    // Closed, or never open: stale either way.
  }
  const message = `That document is not the active one, which is "${application.active?.title}". Activate it, then inspect the elements again.`;
  throw new Failure('stale_link', message);
};

const builtInCategory = (given: string): string => {
  const names = Object.keys(knownCategories);
  const wanted = `ost_${given.toLowerCase().replace(/^ost_/, '')}`;
  const found = names.find((name) => name.toLowerCase() === wanted);
  if (found) return found;
  const advice = nearestNames(wanted, names, 3).join(', ') || 'OST_Doors';
  throw new Failure(
    'invalid_params',
    `"${given}" is not a category that the practice host knows. Use a name such as ${advice}.`,
  );
};

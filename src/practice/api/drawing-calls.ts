// What the Python face may ask about a view, or about something that is put on one.
import { displayValue } from '../model/display.ts';
import type { Document } from '../model/document.ts';
import { type ModelElement, type Overrides, slotOf } from '../model/element.ts';
import { RevitError } from '../model/errors.ts';
import { duplicateView } from '../model/new-views.ts';
import { scheduleRows } from '../model/schedules.ts';
import { addTitleBlock, cropOf, paperBox } from '../model/sheets.ts';
import { applyTemplate, governorOf } from '../model/templates.ts';
import { viewportsOf } from '../model/values.ts';
import {
  belongsToView,
  changeVisibility,
  hasTemporaryMode,
  isHiddenForNow,
  requireView,
  type Targets,
  type VisibilityAction,
} from '../model/views.ts';
import { idsOf } from './references.ts';

type Call = (document: Document, element: ModelElement, ...rest: never[]) => unknown;

export const drawingCalls: Record<string, Call> = {
  viewFacts: (document, { id }) => {
    const { view } = requireView(document, id);
    const { type, levelId, primaryId, isTemplate = false } = view;
    return { type, levelId, primaryId, isTemplate, isTemporary: hasTemporaryMode(view) };
  },
  governor: (document, view, builtIn: string) => governorOf(document, view, builtIn).id,
  applyTemplate: (document, view, id: number) => applyTemplate(document, view, requireView(document, id)),
  duplicateView: (document, { id }, how: string) => duplicateView(document, requireView(document, id), how),
  dependentViews: (document, { id }) => idsOf(document.dependentsOf(id).filter(({ view }) => view?.primaryId === id)),
  viewports: (document, { id }) => idsOf(viewportsOf(document, id)),
  crop: (document, { id }, isInForce: boolean) => cropOf(document, requireView(document, id), isInForce),
  paperBox,
  addTitleBlock,
  activate: (document, { id, view }) => {
    if (document.isModifiable)
      throw new RevitError('InvalidOperation', 'The active view cannot change in a transaction.');
    if (view?.isTemplate) throw new RevitError('Argument', 'A view template cannot be the active view.');
    document.activeViewId = id;
  },

  isHidden: (_, { view }, target: number | string) => view?.hidden.has(target),
  isHiddenForNow: (document, { view }, id: number) => view && isHiddenForNow(view, document.argument(id, 'id')),
  changeVisibility: (document, { id }, action: VisibilityAction, targets: Targets) => {
    const shown = requireView(document, id);
    const isKept = (element: ModelElement): boolean =>
      belongsToView(document, shown, element) && isHiddenForNow(shown.view, element);
    const changed = action === 'keep' ? idsOf(document.elements.all().filter(isKept)) : targets;
    document.update(id, ({ view }) => view && changeVisibility(view, action, changed));
  },
  overrides: (_, { view }, target: number | string) => view?.overrides.get(target) ?? {},
  override: (document, { id }, target: number | string, overrides: Overrides) => {
    if (typeof target === 'number') document.argument(target, 'elementId');
    document.update(id, ({ view }) => view?.overrides.set(target, overrides));
  },

  tableSize: (document, schedule) => {
    const rows = scheduleRows(document, schedule);
    return [rows.length, rows[0]?.length ?? 0];
  },
  cell: (document, schedule, row: number, column: number) => {
    const text = scheduleRows(document, schedule)[row]?.[column];
    if (text === undefined)
      throw new RevitError('Argument', `The table has no cell in row ${row} and column ${column}.`);
    return text;
  },
  tagText: (document, tag) => tagText(document, tag),
};

/** What the made-up tag families show: a room's name and number, a door's Mark, and else the Type Mark. */
export const tagText = (document: Document, { subjectId, category }: ModelElement): string => {
  const subject = document.elements.get(subjectId);
  if (!subject || category === 'OST_RoomTags') return subject?.name ?? '';
  const isByMark = /^OST_(Door|MultiCategory)Tags$/.test(category);
  const owner = isByMark ? subject : document.elements.get(subject.typeId);
  const slot = owner && slotOf(owner, isByMark ? 'ALL_MODEL_MARK' : 'ALL_MODEL_TYPE_MARK');
  return (owner && slot !== undefined && displayValue(document, owner, slot)) || '';
};

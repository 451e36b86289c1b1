import { add, boxAround } from '../ifc/vectors.ts';
import { elevationOf } from './blank.ts';
import type { Box, Point } from './data.ts';
import type { Document } from './document.ts';
import { categoryOf, type ModelElement, type Overrides, readNumber, type ViewState } from './element.ts';
import { RevitError } from './errors.ts';
import type { Filter } from './filters.ts';
import { wallSpan } from './geometry.ts';
import { governorOf } from './templates.ts';

export type View = ModelElement & { view: ViewState };

/** Element ids and `BuiltInCategory` names. */
export type Targets = (number | string)[];

export type VisibilityAction = 'hide' | 'unhide' | 'hideForNow' | 'isolate' | 'reset' | 'keep';

/** A `BoundingBoxXYZ` with its transform. */
export type Frame = Box & { origin: Point; axes: [Point, Point, Point] };

/** A filter as a view applies it. */
export type AppliedFilter = { filter: Filter; isVisible: boolean; overrides: Overrides };

export type ScheduleField = {
  id: number;
  type: string;
  parameter: number;
  name: string;
  ColumnHeading?: string;
  IsHidden?: boolean;
  DisplayType?: string;
};

type Schedule = Partial<Record<'IsItemized' | 'IsMaterialTakeoff' | 'ShowHeaders' | 'ShowGrandTotal', boolean>> & {
  category: string;
  fields: ScheduleField[];
  filters: { filter: Filter }[];
  sorts: (Partial<Record<'ShowHeader' | 'ShowFooter' | 'ShowBlankLine', boolean>> & {
    field: number;
    SortOrder?: string;
  })[];
};

// The Python face writes these settings, in these shapes.
export const frameOf = ({ settings }: ModelElement, name: 'CropBox' | 'SectionBox'): Frame | undefined =>
  settings?.[name] as Frame | undefined;

export const scheduleOf = ({ settings }: ModelElement): Schedule => settings?.Definition as Schedule;

export const filtersOf = (document: Document, view: ModelElement): AppliedFilter[] => {
  const applied = governorOf(document, view, 'VIS_GRAPHICS_FILTERS').settings?.Filters ?? [];
  return (applied as (AppliedFilter & { id: number; isEnabled: boolean })[]).flatMap(({ id, isEnabled, ...rest }) => {
    const filter = isEnabled && document.elements.get(id)?.settings?.Filter;
    return filter ? { ...rest, filter: filter as Filter } : [];
  });
};

const NEVER_DRAWN = new Set(['Family', 'Material', 'ProjectInfo', 'Phase', 'Revision']);

const PLAN_CUT_FEET = 4;

const isView = (element: ModelElement | undefined): element is View => element?.view !== undefined;

export const requireView = (document: Document, id: number | undefined): View => {
  const view = document.elements.get(id);
  if (!isView(view)) throw new RevitError('Argument', 'viewId is not a view.');
  return view;
};

/** Without templates. */
export const allViews = (document: Document): View[] =>
  ['ViewPlan', 'ViewSheet', 'ViewSection', 'ViewDrafting', 'ViewSchedule', 'View3D']
    .flatMap((className) => document.ofClass(className))
    .filter(isView)
    .filter(({ view }) => !view.isTemplate);

/** The plan of the lowest level that has doors, or else walls; failing that, the 3D view. */
export const startingView = (document: Document): View | undefined => {
  const views = allViews(document);
  const showing = (category: string): View | undefined =>
    views.find(
      ({ view }) => view.levelId && document.dependentsOf(view.levelId).some((on) => on.category === category),
    );
  return showing('OST_Doors') ?? showing('OST_Walls') ?? views.at(-1);
};

/** The view that was active may have gone with a rollback or an undo. */
export const activeView = (document: Document): View => {
  if (!document.elements.get(document.activeViewId)) document.activeViewId = startingView(document)?.id;
  return requireView(document, document.activeViewId);
};

export const describeView = ({ id, name, view }: View): { id: number; name: string; type: string } => ({
  id,
  name,
  type: view.type,
});

/** Whether it is a part of the building, or a datum. */
export const isDrawn = ({ isType, view, ownerViewId, category, className }: ModelElement): boolean =>
  !isType && !view && ownerViewId === undefined && category !== '' && !NEVER_DRAWN.has(className);

/** A plan holds the elements of its level and the walls that it cuts, and a 3D view all but rooms. */
export const belongsToView = (document: Document, shown: View, element: ModelElement): boolean => {
  const { id, view } = shown;
  if (element.ownerViewId !== undefined) return element.ownerViewId === id || element.ownerViewId === view.primaryId;
  if (view.type === 'Schedule') {
    const isListed = !element.isType && !element.view?.isTemplate && readNumber(element, 'SHEET_SCHEDULED') !== 0;
    return isListed && categoryOf(element) === scheduleOf(shown).category;
  }
  if (!isDrawn(element) || /^(DrawingSheet|DraftingView)$/.test(view.type)) return false;
  if (view.levelId === undefined) return element.className !== 'Room';
  if (element.className === 'Ceiling' && view.type !== 'CeilingPlan') return false;
  if (element.levelId === view.levelId || element.className === 'Grid') return true;
  const span = element.className === 'Wall' ? wallSpan(document, element) : undefined;
  const cut = elevationOf(document.elements.get(view.levelId)) + PLAN_CUT_FEET;
  return span !== undefined && span.base < cut && cut < span.top;
};

/** What else must hold for the view to show an element: its filters, and its crop or section box. */
export const limitsOf = (document: Document, view: View): Filter => {
  if (view.view.type === 'Schedule')
    return { kind: 'and', filters: scheduleOf(view).filters.map(({ filter }) => filter) };
  const filters = filtersOf(document, view).flatMap(({ filter, isVisible }): Filter[] =>
    isVisible ? [] : [{ kind: 'not', filter }],
  );
  const isCropped = view.className !== 'View3D' && readNumber(view, 'VIEWER_CROP_REGION');
  const frame = view.settings?.IsSectionBoxActive ? frameOf(view, 'SectionBox') : isCropped && frameOf(view, 'CropBox');
  const box = frame && boxAround(cornersOf(frame, view.className === 'ViewPlan'));
  return { kind: 'and', filters: box ? [...filters, { kind: 'touches', box, isLenient: true }] : filters };
};

const cornersOf = ({ min, max, origin, axes }: Frame, isEndless: boolean): Point[] =>
  [min[0], max[0]].flatMap((x) =>
    [min[1], max[1]].flatMap((y) =>
      (isEndless ? [-1e6, 1e6] : [min[2], max[2]]).map((z) =>
        add(add(add(origin, axes[0], x), axes[1], y), axes[2], z),
      ),
    ),
  );

export const isHiddenIn = (
  document: Document,
  shown: View,
  element: ModelElement,
  temporarily: boolean = true,
): boolean => {
  const { view } = shown;
  if (view.hidden.has(element.id)) return true;
  if (governorOf(document, shown, 'VIS_GRAPHICS_MODEL').view?.hidden.has(categoryOf(element) ?? '')) return true;
  return temporarily && isHiddenForNow(view, element);
};

export const isHiddenForNow = ({ hiddenForNow, isolated }: ViewState, element: ModelElement): boolean => {
  const isAmong = (targets: Set<number | string>): boolean =>
    targets.has(element.id) || targets.has(categoryOf(element) ?? '');
  return isAmong(hiddenForNow) || (isolated !== undefined && !isAmong(isolated));
};

export const hasTemporaryMode = (view: ViewState): boolean => view.isolated !== undefined || view.hiddenForNow.size > 0;

/** `keep` hides the targets for good, and ends the temporary mode. */
export const changeVisibility = (view: ViewState, action: VisibilityAction, targets: Targets): void => {
  if (action === 'isolate' || action === 'reset' || action === 'keep') {
    view.hiddenForNow.clear();
    view.isolated = action === 'isolate' ? new Set(targets) : undefined;
    if (action !== 'keep') return;
  }
  for (const target of targets) {
    if (action === 'unhide') view.hidden.delete(target);
    else view[action === 'hideForNow' ? 'hiddenForNow' : 'hidden'].add(target);
  }
};

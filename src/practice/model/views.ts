import type { Document } from './document.ts';
import { categoryOf, type ModelElement, type ViewState } from './element.ts';
import { RevitError } from './errors.ts';

export type View = ModelElement & { view: ViewState };

/** Element ids and `BuiltInCategory` names. */
export type Targets = (number | string)[];

export type VisibilityAction = 'hide' | 'unhide' | 'hideForNow' | 'isolate' | 'reset';

const NEVER_DRAWN = new Set(['Family', 'Material', 'ProjectInfo', 'Phase', 'FillPatternElement', 'Viewport']);

const isView = (element: ModelElement | undefined): element is View => element?.view !== undefined;

export const requireView = (document: Document, id: number | undefined): View => {
  const view = document.elements.get(id);
  if (!isView(view)) throw new RevitError('Argument', 'viewId is not a view.');
  return view;
};

export const allViews = (document: Document): View[] =>
  [...document.ofClass('ViewPlan'), ...document.ofClass('ViewSheet'), ...document.ofClass('View3D')].filter(isView);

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

export const isDrawn = (element: ModelElement): boolean =>
  !element.isType && !element.view && !NEVER_DRAWN.has(element.className);

/** A plan holds the elements of its level, a 3D view all but rooms, and a sheet its viewports. */
export const belongsToView = ({ id, view }: View, element: ModelElement): boolean =>
  view.type === 'DrawingSheet'
    ? element.hostId === id
    : isDrawn(element) &&
      (view.type === 'ThreeD'
        ? element.className !== 'Room'
        : element.levelId === view.levelId || element.className === 'Grid');

export const isHiddenIn = (view: ViewState, element: ModelElement, temporarily: boolean = true): boolean => {
  const isAmong = (targets: Set<number | string>): boolean =>
    targets.has(element.id) || targets.has(categoryOf(element) ?? '');
  if (isAmong(view.hidden)) return true;
  return temporarily && (isAmong(view.hiddenForNow) || (view.isolated !== undefined && !isAmong(view.isolated)));
};

export const isVisibleIn = (view: View, element: ModelElement): boolean =>
  belongsToView(view, element) && !isHiddenIn(view.view, element);

export const hasTemporaryMode = (view: ViewState): boolean => view.isolated !== undefined || view.hiddenForNow.size > 0;

export const changeVisibility = (view: ViewState, action: VisibilityAction, targets: Targets): void => {
  if (action === 'isolate' || action === 'reset') {
    view.hiddenForNow.clear();
    view.isolated = action === 'isolate' ? new Set(targets) : undefined;
    return;
  }
  for (const target of targets) {
    if (action === 'unhide') view.hidden.delete(target);
    else view[action === 'hide' ? 'hidden' : 'hiddenForNow'].add(target);
  }
};

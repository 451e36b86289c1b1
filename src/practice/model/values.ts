// A parameter's value as a script reads it, and where that value comes from.
import { categories } from '../ifc/categories.ts';
import { sheetTexts } from '../ifc/drawing-built-ins.ts';
import type { ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { categoryName, type ModelElement, readBuiltIn } from './element.ts';
import { governorOf, TEMPLATE_PARAMETERS } from './templates.ts';
import { worksetOf } from './worksharing.ts';

export type Origin = 'exported' | 'measured' | 'not_given';

/** The value, with a note for the run unless it is Revit's own or the script's. */
export const readValue = (document: Document, element: ModelElement, slot: number): ParameterValue => {
  const value = currentValue(document, element, slot);
  const origin = originOf(document, element, slot, value);
  if (origin !== 'exported') {
    const subject = `${element.parameters[slot]?.name} of ${categoryName(element) ?? element.className}`;
    document.notes.add(origin === 'measured' ? 'measured' : 'missing', subject);
  }
  return value;
};

export const currentValue = (document: Document, element: ModelElement, slot: number): ParameterValue => {
  const follow = FOLLOWED.get(element.parameters[slot]?.builtIn?.[0]);
  return follow ? follow(document, element) : document.value(element, slot);
};

export const originOf = (document: Document, element: ModelElement, slot: number, value: ParameterValue): Origin => {
  const { builtIn, storage, unit } = element.parameters[slot] ?? {};
  if (!builtIn || FOLLOWED.has(builtIn[0])) return 'exported';
  if (value !== null)
    return element.values[slot] === null || element.measured?.includes(slot) ? 'measured' : 'exported';
  // Revit leaves text and costs empty until they are filled in. All else always has a value.
  const canBeEmpty = storage === 'String' || (storage === 'Double' && !unit);
  return !canBeEmpty || (document.data.lacksRevitProperties && document.isLoaded(element)) ? 'not_given' : 'exported';
};

export const viewportsOf = (document: Document, viewId: number): ModelElement[] =>
  document.dependentsOf(viewId).filter(({ subjectId }) => subjectId === viewId);

type Follower = (document: Document, element: ModelElement) => ParameterValue;

const nameOf =
  (idIn: (element: ModelElement) => number | undefined): Follower =>
  (document, element): ParameterValue =>
    document.elements.get(idIn(element))?.name ?? null;

const ofItsSheet =
  (builtIn: string, otherwise: string | null): Follower =>
  (document, { id }): ParameterValue => {
    const sheet = document.elements.get(viewportsOf(document, id)[0]?.ownerViewId);
    return sheet ? readBuiltIn(sheet, builtIn) : otherwise;
  };

const ofLastRevision =
  (setting: string): Follower =>
  ({ elements }, { settings }): ParameterValue => {
    const ids = Array.isArray(settings?.Revisions) ? settings.Revisions : [];
    return String(elements.get(Math.max(...ids))?.settings?.[setting] ?? '');
  };

/** The parameters that only show what is held elsewhere. */
const FOLLOWED = new Map<string | undefined, Follower>([
  ['ELEM_CATEGORY_PARAM', (_, { category }): number => categories[category]?.id ?? -1],
  ['ELEM_PARTITION_PARAM', worksetOf],
  ['LEVEL_NAME', nameOf(({ levelId }) => levelId)],
  ['PLAN_VIEW_LEVEL', nameOf(({ view }) => view?.levelId)],
  ['VIEWPORT_VIEW_NAME', nameOf(({ subjectId }) => subjectId)],
  ['VIEWPORT_SHEET_NUMBER', ofItsSheet('SHEET_NUMBER', null)],
  ['VIEWPORT_SHEET_NAME', ofItsSheet('SHEET_NAME', null)],
  ['VIEWER_SHEET_NUMBER', ofItsSheet('SHEET_NUMBER', '---')],
  ['SHEET_CURRENT_REVISION', ofLastRevision('SequenceNumber')],
  ['SHEET_CURRENT_REVISION_DATE', ofLastRevision('RevisionDate')],
  ['SHEET_CURRENT_REVISION_DESCRIPTION', ofLastRevision('Description')],
  ...TEMPLATE_PARAMETERS.map((name): [string, Follower] => [
    name,
    (document, view): ParameterValue => readBuiltIn(governorOf(document, view, name), name),
  ]),
  ...sheetTexts.map(({ builtIn: [name = ''] = [] }): [string, Follower] => [
    name,
    ({ elements }, element): ParameterValue => readBuiltIn(elements.get(element.ownerViewId) ?? element, name),
  ]),
]);

import { freeName, newView, VIEW_KINDS } from './blank.ts';
import { duplicate } from './copies.ts';
import type { Document } from './document.ts';
import { type ModelElement, writeBuiltIns } from './element.ts';
import { RevitError } from './errors.ts';
import type { View } from './views.ts';

export type NewView = { typeId: number; families: string[]; levelId?: number; name?: string };

/** A view of that type, which must be of one of these families. */
export const createView = (document: Document, { typeId, families, levelId, name }: NewView): number => {
  const type = document.ofKind(typeId, 'ViewFamilyType');
  const family = String(type.settings?.ViewFamily);
  const kind = VIEW_KINDS[family];
  if (!kind || !families.includes(family))
    throw new RevitError('Argument', `"${type.name}" is the wrong kind of view type.`);
  const wanted = levelId === undefined ? name : document.ofKind(levelId, 'Level').name;
  const taken = namesOf(document, kind.className, kind.type);
  const isFree = wanted && (family === 'Sheet' || !taken.includes(wanted));
  const free = isFree ? wanted : freeName(taken, `${wanted ?? kind.label} `, wanted ? 2 : 1);
  document.requireTransaction();
  const view = newView(document.elements.newId(), free, family, typeId, levelId);
  writeBuiltIns(view, { VIEW_PHASE: document.ofClass('Phase').at(-1)?.id ?? -1 });
  return document.add(view);
};

/** `how` is a `ViewDuplicateOption`, a `SheetDuplicateOption` or `Template`. */
export const duplicateView = (document: Document, source: View, how: string): number => {
  document.requireTransaction();
  const newIds = new Map([[source.id, document.elements.newId()]]);
  const copy = duplicate(document, source, newIds);
  const taken = namesOf(document, source.className, source.view.type);
  copy.name = freeName(taken, `${source.name} ${how === 'AsDependent' ? '- Dependent' : 'Copy'} `, 1);
  writeBuiltIns(copy, {
    VIEW_NAME: copy.name,
    SHEET_NAME: copy.name,
    SHEET_NUMBER: '',
    ...(how === 'Template' && { VIEW_TEMPLATE: -1 }),
  });
  if (copy.view) {
    const primaryId = how === 'AsDependent' ? (source.view.primaryId ?? source.id) : undefined;
    Object.assign(copy.view, { primaryId, isolated: undefined, hiddenForNow: new Set() });
    if (how === 'Template') Object.assign(copy.view, { isTemplate: true, levelId: undefined });
  }
  document.add(copy);
  const isDetail = ({ ownerViewId, category, className }: ModelElement): boolean =>
    ownerViewId === source.id &&
    className !== 'Viewport' &&
    (how.endsWith('WithDetailing') || category === 'OST_TitleBlocks');
  for (const detail of document.dependentsOf(source.id).filter(isDetail))
    document.add(duplicate(document, detail, newIds));
  return copy.id;
};

const namesOf = (document: Document, className: string, type: string): string[] =>
  document.ofClass(className).flatMap(({ name, view }) => (view?.type === type ? name : []));

// What a collector's answer may lack, or hold besides, compared with Revit's.
import { categories } from '../ifc/categories.ts';
import { rivalsOf } from '../ifc/classify.ts';
import type { Document } from './document.ts';
import { categoryName, type ModelElement } from './element.ts';
import type { Filter } from './filters.ts';
import type { Indexer } from './store.ts';

/** `isWhole` is false when the script took only the first of them. */
export const noteGaps = (document: Document, filter: Filter, found: ModelElement[], isWhole: boolean): void => {
  const { notes, elements, data } = document;
  const parts = wantedIn(filter);
  for (const part of parts) {
    if (part.kind === 'view') notes.add('invented', 'what a view shows');
    if (part.kind === 'class' && part.names.every((name) => elements.isEmpty(byClass, name))) {
      notes.add('absent', `${part.names[0]} elements`);
    }
    for (const category of part.kind === 'category' ? part.names : []) {
      const name = categories[category]?.name ?? `${category} (a name that the practice host cannot check)`;
      if (!elements.isEmpty(byPossibleCategory, category)) notes.add('guessed', name);
      else if (elements.isEmpty(byCategory, category) && !found.some((each) => each.category === category)) {
        notes.add('absent', name);
      }
    }
  }
  for (const element of found) {
    if (element.isInvented) notes.add('invented', inventedKind(element));
    else if (isWhole && data.isFromRevit && (element.isType || /^(Family|Material)$/.test(element.className))) {
      // A collector by category alone brings types along that the script did not ask for.
      if (parts.some(({ kind }) => kind === 'class' || kind === 'isType')) notes.add('partial', UNUSED);
    }
  }
};

const UNUSED = 'types, families and materials that are not in use';

const inventedKind = (element: ModelElement): string => {
  if (element.view) return element.view.isTemplate ? 'view templates' : 'views';
  return element.className === 'Family'
    ? 'annotation families'
    : (categoryName(element) ?? `${element.className} elements`);
};

/** The parts of a filter that ask for something, rather than rule it out. */
const wantedIn = (filter: Filter): Filter[] =>
  filter.kind === 'and' || filter.kind === 'or' ? filter.filters.flatMap(wantedIn) : [filter];

const byClass: Indexer = ({ className }) => [className];
const byCategory: Indexer = ({ category, isType, className }) => [
  isType || className === 'Family' ? undefined : category,
];
const byPossibleCategory: Indexer = ({ category, isCategoryGuessed }) => (isCategoryGuessed ? rivalsOf(category) : []);

import type { Box, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { categoryOf, type ModelElement, slotOfId } from './element.ts';
import { NotSimulated } from './errors.ts';
import { boundingBox, knownBox } from './geometry.ts';
import { readValue } from './values.ts';
import { belongsToView, isHiddenIn, limitsOf, requireView } from './views.ts';
import { worksetOf } from './worksharing.ts';

/** An `ElementFilter`, as the Python face sends it. */
export type Filter =
  | { kind: 'and' | 'or'; filters: Filter[] }
  | { kind: 'not'; filter: Filter }
  | { kind: 'category' | 'class'; names: string[] }
  | { kind: 'ids'; ids: number[] }
  | { kind: 'isType' | 'curveDriven' }
  | { kind: 'levelId' | 'typeId' | 'familyId' | 'ownerViewId' | 'workset' | 'view'; id: number }
  /** A lenient one passes what has no known box. */
  | { kind: 'touches' | 'inside'; box: Box; isLenient?: boolean }
  | Rule;

type Rule = { kind: 'rule'; parameter: number; test: Test; value: string | number; epsilon: number };

type Test = 'equals' | 'greater' | 'greaterOrEqual' | 'less' | 'lessOrEqual' | TextTest | 'hasValue' | 'hasNoValue';
type TextTest = 'includes' | 'startsWith' | 'endsWith';

type Predicate = (element: ModelElement) => boolean;

export const compileFilter = (document: Document, filter: Filter): Predicate => {
  switch (filter.kind) {
    case 'and':
    case 'or': {
      const parts = filter.filters.map((part) => compileFilter(document, part));
      const quantifier = filter.kind === 'and' ? 'every' : 'some';
      return (element) => parts[quantifier]((passes) => passes(element));
    }
    case 'not': {
      const passes = compileFilter(document, filter.filter);
      return (element) => !passes(element);
    }
    case 'category':
      return isAmong(filter.names, categoryOf);
    case 'class':
      return isAmong(filter.names, ({ className }) => className);
    case 'ids':
      return isAmong(filter.ids, ({ id }) => id);
    case 'isType':
      return ({ isType }) => isType === true;
    case 'curveDriven':
      return ({ location }) => location !== undefined && 'start' in location;
    case 'view': {
      const view = requireView(document, filter.id);
      const isWithin = compileFilter(document, limitsOf(document, view));
      return (element) =>
        belongsToView(document, view, element) && !isHiddenIn(document, view, element) && isWithin(element);
    }
    case 'workset':
      return (element) => !element.isType && !element.view && worksetOf(document, element) === filter.id;
    case 'touches':
    case 'inside':
      return (element) => {
        const box = (filter.isLenient ? knownBox : boundingBox)(document, element);
        return box ? fits(box, filter.kind, filter.box) : filter.isLenient === true;
      };
    case 'rule':
      return (element) =>
        obeys(
          filter,
          valueFor(document, filter, element) ?? valueFor(document, filter, document.elements.get(element.typeId)),
        );
    default:
      return (element) => (element[filter.kind] ?? -1) === filter.id;
  }
};

const isAmong = (values: unknown[], read: (element: ModelElement) => unknown): Predicate => {
  const wanted = new Set(values);
  return (element) => wanted.has(read(element));
};

const fits = (own: Box, kind: 'touches' | 'inside', { min, max }: Box): boolean => {
  const [low, high] = kind === 'inside' ? [own.min, own.max] : [own.max, own.min];
  return ([0, 1, 2] as const).every((axis) => low[axis] >= min[axis] && high[axis] <= max[axis]);
};

/** Undefined when the element lacks the parameter. */
const valueFor = (
  document: Document,
  { parameter }: Rule,
  element: ModelElement | undefined,
): { value: ParameterValue } | undefined => {
  const slot = element && slotOfId(element, parameter);
  if (!element || slot === undefined) return undefined;
  return { value: readValue(document, element, slot) };
};

/** Text is compared without case, as Revit has done since 2022. */
const obeys = ({ test, value: wanted, epsilon }: Rule, found: { value: ParameterValue } | undefined): boolean => {
  if (!found) return false;
  if (test === 'hasValue' || test === 'hasNoValue')
    return (found.value === null || found.value === '') === (test === 'hasNoValue');
  if (typeof wanted === 'number') {
    if (typeof found.value !== 'number') return false;
    return isOrdered(test, Math.abs(found.value - wanted) <= epsilon ? 0 : found.value - wanted);
  }
  if (typeof found.value === 'number')
    throw new NotSimulated('A text rule on a parameter that holds a number or an id');
  const [text, other] = [(found.value ?? '').toLowerCase(), wanted.toLowerCase()];
  if (test === 'includes' || test === 'startsWith' || test === 'endsWith') return text[test](other);
  return isOrdered(test, Number(text > other) - Number(text < other));
};

const isOrdered = (test: Test, difference: number): boolean =>
  difference === 0 ? /equal/i.test(test) : test.startsWith(difference > 0 ? 'greater' : 'less');

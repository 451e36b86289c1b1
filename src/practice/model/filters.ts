import type { Box, ParameterValue } from './data.ts';
import type { Document } from './document.ts';
import { categoryOf, type ModelElement, slotOf } from './element.ts';
import { NotSimulated } from './errors.ts';
import { boundingBox } from './geometry.ts';
import { projectParameterId } from './parameters.ts';
import { isVisibleIn, requireView } from './views.ts';

/** An `ElementFilter`, as the Python face sends it. */
export type Filter =
  | { kind: 'and' | 'or'; filters: Filter[] }
  | { kind: 'not'; filter: Filter }
  | { kind: 'category' | 'class'; names: string[] }
  | { kind: 'ids'; ids: number[] }
  | { kind: 'isType' | 'curveDriven' }
  | { kind: 'levelId' | 'typeId' | 'familyId' | 'view'; id: number }
  | { kind: 'touches' | 'inside'; box: Box }
  | Rule;

/** `parameter` is a built-in parameter's names, or another parameter's id. */
type Rule = { kind: 'rule'; parameter: string[] | number; test: Test; value: string | number; epsilon: number };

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
      return (element) => isVisibleIn(view, element);
    }
    case 'touches':
    case 'inside':
      return (element) => fits(boundingBox(document, element), filter.kind, filter.box);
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

const fits = (own: Box | undefined, kind: 'touches' | 'inside', { min, max }: Box): boolean => {
  if (!own) return false;
  const [low, high] = kind === 'inside' ? [own.min, own.max] : [own.max, own.min];
  return ([0, 1, 2] as const).every((axis) => low[axis] >= min[axis] && high[axis] <= max[axis]);
};

/** Undefined when the element lacks the parameter. */
const valueFor = (
  document: Document,
  { parameter }: Rule,
  element: ModelElement | undefined,
): { value: ParameterValue } | undefined => {
  if (!element) return undefined;
  const slot = Array.isArray(parameter)
    ? parameter.map((name) => slotOf(element, name)).find((found) => found !== undefined)
    : element.parameters.findIndex(({ name, builtIn }) => !builtIn && projectParameterId(name) === parameter);
  return slot === undefined || slot < 0 ? undefined : { value: document.value(element, slot) };
};

/** Text is compared without case, as Revit has done since 2022. */
const obeys = ({ test, value: wanted, epsilon }: Rule, found: { value: ParameterValue } | undefined): boolean => {
  if (!found) return false;
  if (test === 'hasValue' || test === 'hasNoValue') return (found.value === null) === (test === 'hasNoValue');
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

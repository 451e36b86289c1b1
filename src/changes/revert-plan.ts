// What reverting a run would do, as the steps that src/frame/python/revert.py takes, and why some cannot be taken.
import * as z from 'zod';
import { type ChangedElement, type ChangeRecord, isNotable, type Value } from './record.ts';
import { cautionsOf } from './text.ts';

/** With no value, it is the element as a whole. */
export type Item = { element: ChangedElement; value?: Value };
export type Obstacle = Item & { reason: string };

export type Plan = {
  /** In the order in which they are taken. */
  steps: Item[];
  cannot: Obstacle[];
  /** What the run added, when that is to stay. */
  left: ChangedElement[];
  /** How many elements changed as a side effect, as far as is known, and get no step. */
  leftToRevit: number;
  /** What the record lacks, and so the revert too. */
  cautions: string[];
};

/** A plan, once it has been held against the model. */
export type Outlook = Plan & { already: number };

export const planRevert = (record: ChangeRecord, deleteAdded: boolean): Plan => {
  const plan: Plan = { steps: [], cannot: [], left: [], leftToRevit: 0, cautions: cautionsOf(record) };
  for (const element of record.elements) {
    const { change, values, unique_id } = element;
    const refuse = (reason: string, value?: Value): unknown => plan.cannot.push({ element, value, reason });
    if (change === 'modified' && values.length > 0) {
      // What Revit computes follows by itself. What it adjusted is put back only if it does not.
      for (const value of values.filter(
        ({ read_only, side_effect, key }) => !read_only && !(side_effect && key === 'Name'),
      )) {
        if (value.before_exact === undefined && value.side_effect) continue;
        if (value.before_exact === undefined) refuse('its earlier value is not known', value);
        else if (value.after_exact === undefined || !unique_id) refuse('what the run left is not known', value);
        else plan.steps.push({ element, value });
      }
    } else if (!isNotable(element))
      plan.leftToRevit += Number(change === 'modified' && !element.compared && !!element.category);
    else if (change === 'deleted') refuse('the run deleted it, and Revit cannot bring an element back');
    else if (change === 'modified') refuse('what changed is not known');
    else if (!deleteAdded) plan.left.push(element);
    else if (unique_id) plan.steps.push({ element });
    else refuse('it was recorded by its id alone, which another element may have by now');
  }
  plan.steps.sort((a, b) => stageOf(a) - stageOf(b));
  return plan;
};

/** Revit regenerates between stages. A type brings its parameters, and a wall takes its doors along. */
const stageOf = ({ element, value }: Item): number => {
  if (!value) return element.is_type ? 9 : 8;
  if (value.key === 'Pinned') return value.before_exact ? 7 : 0;
  if (value.key === 'type') return 1;
  const isPoint = Array.isArray(value.before_exact) && value.before_exact[0] === 'point';
  if (value.side_effect) return value.key === 'place' && !isPoint ? 5 : 6;
  return value.key === 'place' ? (isPoint ? 4 : 3) : 2;
};

export const stepsForRevit = (steps: Item[]): unknown[][] =>
  steps.map((step) => {
    const { element, value } = step;
    const what = value
      ? [value.key, value.name, value.before_exact, value.after_exact]
      : ['delete', '', null, element.values.map(({ key, name, after_exact }) => [key, name, after_exact])];
    return [element.unique_id, stageOf(step), ...what];
  });

const answerSchema = z.array(z.tuple([z.number(), z.string(), z.unknown()]));

const REASONS: Record<string, (detail: unknown) => string> = {
  changed: (now) => `it was changed since${now === null ? '' : `, to ${now}`}`,
  gone: () => 'the element is no longer in the model',
  edited: () => 'it was moved or edited since',
  needed: (ids) => `deleting it would take other elements with it (${[ids].flat().join(', ')})`,
  used: (ids) => `other elements use it (${[ids].flat().join(', ')})`,
  untraceable: () => 'Revit does not tell what uses it by now, so delete it by hand',
  borrowed: (owner) => `${owner || 'somebody else'} has borrowed it`,
  stale: () => 'it has changed in the central model, so reload the latest first',
  unreadable: () => 'its present value cannot be read',
  unclearable: () => 'it had no value, and Revit cannot empty a number',
  refused: (message) => `Revit did not take it${message ? `: ${message}` : ''}`,
};

/** `answer` is what `put_back` returned: the steps that were not taken, and those of types. */
export const afterAnswer = (plan: Plan, answer: unknown): Outlook => {
  const states = new Map(answerSchema.parse(answer).map(([at, ...state]) => [at, state]));
  const left = plan.left.filter((_, at) => !states.has(plan.steps.length + at));
  const outlook: Outlook = { already: 0, ...plan, steps: [], cannot: [...plan.cannot], left };
  for (const [at, step] of plan.steps.entries()) {
    const [state, detail] = states.get(at) ?? [];
    // A type may have more instances by now.
    if (state === 'instances') step.element.instances = Number(detail);
    if (state === undefined || state === 'instances') outlook.steps.push(step);
    else if (state === 'already') outlook.already += Number(!step.value?.side_effect);
    else outlook.cannot.push({ ...step, reason: REASONS[state]?.(detail) ?? state });
  }
  return outlook;
};

/** Whether anything that the run changed stays, or may. What it added is judged apart. */
export const hasGaps = ({ cannot, cautions }: Plan): boolean => cannot.length + cautions.length > 0;

/** A side effect does not say what caused it. While any cause may be staying, putting one back could undo a part of that. */
export const withoutOrphans = (outlook: Outlook): Outlook => {
  const isSideEffect = ({ value }: Item): boolean => value?.side_effect === true;
  if (!outlook.cannot.some((item) => item.element.change === 'modified' && !isSideEffect(item))) return outlook;
  const [steps, cannot] = [
    outlook.steps.filter((item) => !isSideEffect(item)),
    outlook.cannot.filter((item) => !isSideEffect(item)),
  ];
  const dropped = new Set(outlook.steps.filter(isSideEffect).map(({ element }) => element));
  return { ...outlook, steps, cannot, leftToRevit: outlook.leftToRevit + dropped.size };
};

/** The steps as a record of their own, so that they are shown as any other change is. */
export const asRecord = (steps: Item[]): ChangeRecord => {
  const elements = new Map<ChangedElement, ChangedElement>();
  for (const { element, value } of steps) {
    const reverted = elements.get(element) ?? { ...element, change: value ? 'modified' : 'deleted', values: [] };
    elements.set(element, reverted);
    if (!value) continue;
    const { before, after, before_exact, after_exact } = value;
    reverted.values.push({
      ...value,
      before: after,
      after: before,
      before_exact: after_exact,
      after_exact: before_exact,
    });
  }
  return { total: elements.size, elements: [...elements.values()] };
};

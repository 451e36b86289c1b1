// A revert in words, and as JSON.
import type { JsonObject } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import { groupsOf, labelOfGroup } from './groups.ts';
import { labelOfElement } from './record.ts';
import { asRecord, type Obstacle, type Outlook } from './revert-plan.ts';
import { describeElement } from './text.ts';

/** One sentence or two. `isDone`: the steps are in the model now. */
export const describeOutlook = (
  { steps, cannot, left, already, leftToRevit, cautions }: Outlook,
  isDone: boolean,
): string => {
  const deleted = steps.filter(({ value }) => !value).length;
  const values = steps.filter(({ value }) => value && !value.side_effect).length || steps.length - deleted;
  const doing = [
    values > 0 && `${count(values, 'value')} ${isDone ? 'put back' : 'can be put back'}`,
    deleted > 0 && `${count(deleted, 'added element')} ${isDone ? 'deleted' : 'can be deleted'}`,
  ];
  return `${[
    doing.filter(Boolean).join(' and ') || 'Nothing to put back',
    cannot.length > 0 && `${count(cannot.length, 'change')} ${isDone ? 'could not be' : 'cannot be'} reverted`,
    already > 0 && `${count(already, 'is', 'are')} as before already`,
    left.length > 0 && `${count(left.length, 'added element stays', 'added elements stay')}`,
    leftToRevit > 0 && `side effects on ${count(leftToRevit, 'element')} are left to Revit`,
  ]
    .filter(Boolean)
    .join('; ')}.${cautions.length > 0 ? ` That may not be all. ${cautions.join(' ')}` : ''}`;
};

export const describeObstacle = ({ element, value, reason }: Obstacle): string =>
  `${describeElement(element)}  ${value ? `${value.name}: ` : ''}${reason}`;

/** `most` limits the obstacles that are listed. */
export const outlookJson = (outlook: Outlook, isDone: boolean, most?: number): JsonObject => {
  const { steps, cannot, left } = outlook;
  return {
    summary: describeOutlook(outlook, isDone),
    [isDone ? 'reverted' : 'would_revert']: groupsOf(asRecord(steps)).slice(0, most).map(labelOfGroup),
    cannot: cannot.slice(0, most).map(({ element, value, reason }) => ({
      id: element.id,
      element: labelOfElement(element),
      value: value?.name,
      reason,
    })),
    cannot_total: most !== undefined && cannot.length > most ? cannot.length : undefined,
    added_and_left: left.length || undefined,
  };
};

// Where a change differs from the dry run that came before it.
import { count } from '../platform/text.ts';
import { type ChangedElement, type ChangeRecord, type Difference, isNotable, showValue, type Value } from './record.ts';

/** Only what both records know is compared. Added elements get new ids each time, so they are counted. */
export const differencesFrom = (preview: ChangeRecord, real: ChangeRecord): Difference[] => {
  const [previewed, changed] = [byId(preview), byId(real)];
  return [
    ...[...changed.values()].flatMap((element) => compare(previewed.get(element.id), element)),
    ...[...previewed.values()].flatMap((element) => (changed.has(element.id) ? [] : compare(element, undefined))),
    ...addedDifferences(preview, real),
  ];
};

const byId = ({ elements }: ChangeRecord): Map<unknown, ChangedElement> =>
  new Map(elements.flatMap((element) => (element.change === 'added' ? [] : [[element.id, element] as const])));

const compare = (was: ChangedElement | undefined, now: ChangedElement | undefined): Difference[] => {
  const element = now ?? was;
  if (![was, now].some((side) => side && isNotable(side))) return [];
  if (was?.change !== now?.change && [was?.change, now?.change].includes('deleted'))
    return [
      {
        element,
        text:
          now?.change === 'deleted' ? 'Deleted, which the preview did not do' : 'Not deleted, as it was in the preview',
      },
    ];
  const own = [...(was?.values ?? []), ...(now?.values ?? [])].filter(({ side_effect }) => !side_effect);
  if (own.length === 0 && !(was && now))
    return [
      { element, text: now ? 'Modified, which it was not in the preview' : 'Not modified, as it was in the preview' },
    ];
  return [...new Map(own.map((value) => [value.key, value])).values()].flatMap(({ key, name, before, after }) => {
    // One record may know as a property what the other knows as a parameter.
    const isTwin = (value: Value): boolean =>
      typeof value.key !== typeof key && value.before === before && value.after === after;
    const [expected, got] = [was, now].map(
      (side) => side?.values.find((value) => value.key === key) ?? side?.values.find(isTwin),
    );
    if ((!expected && isUnread(was)) || (!got && isUnread(now)) || expected?.after === got?.after) return [];
    return { element, text: `${name}: ${outcome(got)}, but ${outcome(expected)} in the preview` };
  });
};

const isUnread = (element: ChangedElement | undefined): boolean =>
  element !== undefined && !element.compared && element.values.length === 0;

const outcome = (value: Value | undefined): string => (value ? showValue(value.after) : 'unchanged');

const addedDifferences = (preview: ChangeRecord, real: ChangeRecord): Difference[] => {
  const [was, now] = [addedByCategory(preview), addedByCategory(real)];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((category) => {
    const [expected = 0, got = 0] = [was.get(category), now.get(category)];
    return expected === got
      ? []
      : { text: `${category}: ${count(got, 'element')} added, but ${expected} in the preview` };
  });
};

const addedByCategory = ({ elements }: ChangeRecord): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const { change, touched, category = 'No category' } of elements)
    if (change === 'added' && touched) counts.set(category, (counts.get(category) ?? 0) + 1);
  return counts;
};

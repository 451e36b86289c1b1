// A change record in colour: what was is red, what will be is green, and what the two share is neither.
import type { Group, Row } from '../../changes/groups.ts';
import {
  type ChangedElement,
  type ChangeRecord,
  excerpts,
  isNotable,
  NOT_KNOWN,
  nameOfElement,
  type Value,
} from '../../changes/record.ts';
import { cautionsOf, describeGiven, describeType, SIGNS } from '../../changes/text.ts';
import { count } from '../../platform/text.ts';
import type { Tone } from '../text/theme.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';

export const DOT: Words = toned(' · ', 'faint');
const ARROW = muted(' → ');
const EMPTY = 'empty';

const TONES: Record<Group['kind'], Tone> = {
  cannot: 'person',
  differs: 'person',
  deleted: 'bad',
  types: 'warning',
  values: 'accent',
  added: 'good',
  other: 'accent',
  side_effects: 'muted',
};

export const groupWords = ({ kind, subject, rest }: Group): Words => {
  if (kind === 'side_effects') return muted(`  ${subject}${rest}`);
  const isGrave = ['cannot', 'differs', 'deleted'].includes(kind);
  return [
    toned(`${SIGNS[kind]} `, TONES[kind]),
    toned(subject, isGrave ? TONES[kind] : 'strong'),
    toned(rest, kind === 'types' ? 'warning' : undefined),
  ];
};

/** `width` is that of the earlier value, so that the arrows line up. `most` cuts both. */
export const valueWords = (value: Value, width: number = 0, most: number = Number.POSITIVE_INFINITY): Words => {
  const { before, after } = Number.isFinite(most) ? excerpts(value, most) : value;
  const earlier = side(before, after, 'bad');
  return [earlier, ' '.repeat(Math.max(0, width - widthOf(earlier))), ARROW, side(after, before, 'good')];
};

export const widthOfEarlier = ({ before, moved }: Value): number => (moved ? 0 : widthOf(before ?? EMPTY));

/** What happened to the row's element. */
export const changeWords = ({ element, value, remark }: Row, width?: number, most?: number): Words => {
  if (value?.moved) return ['moved by ', toned(value.moved, 'good')];
  if (value) return valueWords(value, width, most);
  if (remark || !element) return toned(remark ?? '', 'warning');
  if (element.change === 'modified') return muted(element.touched ? 'not known' : 'no value is known to differ');
  return element.change === 'deleted'
    ? toned('deleted', 'bad')
    : [toned('added ', 'good'), muted(describeGiven(element))];
};

export const elementWords = (element: ChangedElement): Words =>
  joined(
    [
      element.mark && toned(element.mark, 'strong'),
      nameOfElement(element),
      element.is_type && toned(describeType(element), 'warning'),
      element.category && muted(element.category),
      element.level && muted(element.level),
      muted(`id ${element.id}`),
    ],
    DOT,
  );

/** Such as "2 added, 1 deleted", and how it compares with its preview. */
export const countWords = ({ elements, total, preview }: ChangeRecord): Words => {
  const own = (wanted: ChangedElement['change'], tone: Tone): Words => {
    const amount = elements.filter((element) => isNotable(element) && element.change === wanted).length;
    return amount > 0 && toned(count(amount, wanted, wanted), tone);
  };
  const others = elements.filter((element) => !isNotable(element)).length;
  const counts = [
    own('added', 'good'),
    own('modified', 'accent'),
    own('deleted', 'bad'),
    others > 0 && muted(`${count(others, 'more', 'more')} as a side effect`),
  ];
  const isAsPreviewed = preview?.differences?.length === 0;
  return joined(
    [
      total > elements.length ? count(total, 'element') : joined(counts, ', '),
      preview && (isAsPreviewed ? toned('✓ as previewed', 'good') : toned('not as previewed', 'person')),
    ],
    DOT,
  );
};

export const cautionWords = (record: ChangeRecord): Words[] => cautionsOf(record).map((text) => toned(text, 'warning'));

/** Whole words that both values begin or end with are left plain, so that the eye goes to the rest. */
const side = (text: string | null, other: string | null, tone: Tone): Words => {
  if (text === null) return muted(EMPTY);
  if (text === NOT_KNOWN) return toned(text, 'warning');
  const [own = [], others = []] = [text, other ?? ''].map((each) => each.split(/(?<= )|(?= )/));
  const most = Math.min(own.length, others.length) - 1;
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (start + end < most && own.at(-1 - end) === others.at(-1 - end)) end++;
  const part = (from: number, to?: number): string => own.slice(from, to).join('');
  return [part(0, start), toned(part(start, own.length - end), tone), part(own.length - end)];
};

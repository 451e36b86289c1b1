import { count } from '../../platform/text.ts';
import { diffLines, readDiff } from '../../records/run-diff.ts';
import type { RunResponse } from '../../records/run-response.ts';
import { diff, facts, section } from '../kit/blocks.ts';
import { json } from '../kit/json.ts';
import { hanging, join, type Line, line, muted, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import type { Style } from '../kit/theme.ts';

type Element = { id: number | bigint; category?: string; name?: string };

/** What a run changed, by category and by element. Empty when it changed nothing. */
export const changeBlocks = ({ changes }: RunResponse): Lines[] => {
  if (!changes) return [];
  const deleted = changes.deleted.map((id) => ({ id }));
  return [
    section('By category', facts(Object.entries(changes.by_category).map(([name, amount]) => [name, String(amount)]))),
    section(
      'Elements',
      elements('+', 'good', changes.added_count, changes.added),
      elements('~', 'accent', changes.modified_count, changes.modified),
      elements('-', 'bad', changes.deleted_count, deleted),
    ),
    section('In other documents', changes.other_documents.length > 0 && json(changes.other_documents)),
  ];
};

/** Parameter values before and after, when a dry run was asked for them. */
export const valuesBlock = (run: RunResponse): Lines => {
  const values = readDiff(run);
  return section('Before and after', values && diff(diffLines(values).join('\n')));
};

export const changeCounts = ({ changes }: RunResponse): Line => {
  const part = (amount: number | undefined, word: string, style: Style): Line | undefined =>
    amount ? [span(count(amount, word, word), style)] : undefined;
  return join(
    [
      part(changes?.added_count, 'added', 'good'),
      part(changes?.modified_count, 'modified', 'accent'),
      part(changes?.deleted_count, 'deleted', 'bad'),
    ],
    ', ',
  );
};

const elements = (sign: string, style: Style, total: number, listed: Element[]): Line[] => [
  ...listed.map(({ id, category, name }) =>
    line(hanging(`${sign} `, style), join([span(String(id), style), category && muted(category), name], '  ')),
  ),
  ...(total > listed.length ? [line(span(`${sign} `, style), muted(`and ${total - listed.length} more`))] : []),
];

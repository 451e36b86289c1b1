import type { ReactNode } from 'react';
import { count } from '../../platform/text.ts';
import { diffLines, readDiff } from '../../records/run-diff.ts';
import type { RunResponse } from '../../records/run-response.ts';
import { Diff, Each, Facts, JsonSection, Section } from '../components/document.tsx';
import { type Group, GroupsPanel } from '../panels/groups-panel.tsx';
import type { Panel } from '../panels/panel.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';

type Element = { id: number | bigint; category?: string; name?: string };
type Run = { run: RunResponse };

const KINDS = [
  { word: 'added', sign: '+', tone: 'good' },
  { word: 'modified', sign: '~', tone: 'accent' },
  { word: 'deleted', sign: '-', tone: 'bad' },
] as const;
const FEW_ELEMENTS = 12;

/** What a run changed, by category and by element. Nothing when it changed nothing. */
export const Changes = ({ run }: Run): ReactNode => {
  const categories = Object.entries(run.changes?.by_category ?? {});
  const lines = byKind(run).flatMap(({ sign, tone, total, elements }): Words[] => [
    ...elements.map(({ id, category, name }) =>
      joined([toned(`${sign} ${id}`, tone), category && muted(category), name], '  '),
    ),
    ...(total > elements.length ? [[toned(`${sign} `, tone), muted(`and ${total - elements.length} more`)]] : []),
  ]);
  return (
    <>
      <Section title="By category">
        {categories.length > 0 && <Facts facts={categories.map(([name, amount]) => [name, String(amount)])} />}
      </Section>
      <Section title="Elements">
        {lines.length > 0 && <Each items={lines} line={(words): Words => words} hang={2} />}
      </Section>
      <JsonSection title="In other documents" value={run.changes?.other_documents} />
    </>
  );
};

/** The same, as groups that open. */
export const changeGroups = (run: RunResponse, heading: Words[]): Panel => {
  const groups = byKind(run).map(({ word, sign, tone, total, elements }): Group<Element> => {
    const listed = total > elements.length && muted(`  Revit lists the first ${elements.length}`);
    const label = [toned(`${sign} ${count(total, 'element')} ${word}`, tone), listed];
    return { label, items: elements, isOpen: elements.length <= FEW_ELEMENTS };
  });
  return new GroupsPanel<Element>({
    heading,
    groups,
    columns: () => [
      { title: 'ID', width: 10, cell: ({ id }) => String(id) },
      { title: 'CATEGORY', width: 20, cell: ({ category }) => category && muted(category) },
      { title: 'NAME', cell: ({ name }) => name },
    ],
  });
};

/** Parameter values before and after, when a preview was asked for them. `most` limits the lines. */
export const Values = ({ run, most }: Run & { most?: number }): ReactNode => {
  const values = readDiff(run);
  const lines = values ? diffLines(values) : [];
  const shown = most && lines.length > most ? [...lines.slice(0, most - 1), '  … more in the Changes tab'] : lines;
  return <Section title="Before and after">{values && <Diff>{shown.join('\n')}</Diff>}</Section>;
};

/** Such as "2 added, 1 deleted", with the categories. Undefined when nothing changed. */
export const changeCounts = (run: RunResponse): Words => {
  const counts = byKind(run).map(({ word, tone, total }) => toned(count(total, word, word), tone));
  return counts.length > 0 ? joined(counts, ', ') : undefined;
};

export const categoryCounts = ({ changes }: RunResponse): string =>
  Object.entries(changes?.by_category ?? {})
    .map(([name, amount]) => `${name} ${amount}`)
    .join(', ');

const byKind = ({ changes }: RunResponse): ((typeof KINDS)[number] & { total: number; elements: Element[] })[] =>
  KINDS.flatMap((kind) => {
    if (!changes?.[`${kind.word}_count`]) return [];
    const elements = kind.word === 'deleted' ? changes.deleted.map((id) => ({ id })) : changes[kind.word];
    return { ...kind, total: changes[`${kind.word}_count`], elements };
  });

// A change record to read: groups that open to their rows, with the selected row whole beneath them.
import type { ReactNode } from 'react';
import { type Group, groupsOf, type Row } from '../../changes/groups.ts';
import { type ChangeRecord, nameOfElement, type Value } from '../../changes/record.ts';
import { count } from '../../platform/text.ts';
import { Each, Tight } from '../components/document.tsx';
import { useWidth } from '../components/scroll-view.tsx';
import { type Column, Table } from '../components/table.tsx';
import { GroupsPanel } from '../panels/groups-panel.tsx';
import type { Panel } from '../panels/panel.ts';
import type { Binding, KeyGroup } from '../shell/keys.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';
import {
  cautionWords,
  changeWords,
  countWords,
  DOT,
  elementWords,
  groupWords,
  valueWords,
  widthOfEarlier,
} from './words.ts';

// Widths come from the first rows of each group, so that 50,000 cost no more than a few.
const MEASURED_ROWS = 200;
const ROWS_AROUND = 14;
const BORDERS_AND_GAPS = 17;
const PEEKS = 6;
const HISTORY_KEY = {
  keys: ['e'],
  label: 'its history',
  help: "Show the element's values, and every run that changed it",
  cli: 'agent runs --element=ID',
};

export const reviewKeys = (): KeyGroup => ({
  title: 'In a list of changes',
  keys: [{ keys: ['space', 'enter'], help: 'Open the group, or close it' }, HISTORY_KEY],
});

/** `first` are groups that come before the record's own. */
export const reviewOf = (record: ChangeRecord, heading: Words[], first: Group[] = []): Panel => {
  const groups = [...first, ...groupsOf(record)];
  const own = groups.filter(({ kind }) => kind !== 'side_effects');
  // Opened as far as every group stays in view.
  let room = (process.stdout.rows ?? 0) - ROWS_AROUND - groups.length;
  const opens = ({ kind, rows }: Group): boolean => {
    room -= rows.length;
    return kind === 'cannot' || (kind === 'side_effects' ? own.length === 0 : own.length === 1 || room >= 0);
  };
  return new GroupsPanel<Row>({
    heading: [...heading, ...cautionWords(record)],
    groups: groups.map((group) => ({
      label: groupWords(group),
      peek: peekOf(group),
      items: group.rows,
      isOpen: opens(group),
      about: aboutOf(group),
    })),
    ...layoutOf(groups),
    searchText: ({ element, value, remark }) =>
      [
        element?.id,
        element?.mark,
        element?.name,
        element?.type,
        element?.category,
        element?.level,
        value?.name,
        value?.before,
        value?.after,
        remark,
      ].join(' '),
    detail: (row) => [row.element && elementWords(row.element), wholeChange(row)],
    keys: ({ element }): Binding[] =>
      element
        ? [
            {
              ...HISTORY_KEY,
              cli: `agent runs --element=${element.id}`,
              run: async () => (await import('./element.tsx')).showElement(element.id, element),
            },
          ]
        : [],
  });
};

/** The first rows of each group, for a page that has other things to say too. */
export const ChangesGlimpse = ({ record, rows }: { record: ChangeRecord; rows: number }): ReactNode => {
  const width = useWidth();
  const groups = groupsOf(record);
  const each = Math.max(1, Math.floor(rows / Math.max(1, groups.filter(({ kind }) => kind !== 'side_effects').length)));
  const lines = groups.slice(0, rows).flatMap((group): (Row | { banner: Words })[] => {
    const shown =
      group.kind === 'side_effects' ? [] : group.rows.slice(0, group.rows.length > each + 1 ? each : undefined);
    const more = shown.length > 0 && group.rows.length - shown.length;
    return [
      { banner: groupWords(group) },
      ...shown,
      ...(more ? [{ banner: muted(`  and ${count(more, 'more', 'more')}: v shows all`) }] : []),
    ];
  });
  if (groups.length > rows)
    lines.push({ banner: muted(`and ${count(groups.length - rows, 'more group')}: v shows all`) });
  const columns = layoutOf(groups).columns(width - 4) as Column<(typeof lines)[number]>[];
  return (
    <Tight>
      <Each items={[countWords(record), ...cautionWords(record)]} line={(words): Words => words} />
      <Table
        items={lines}
        idOf={(line): string => String(lines.indexOf(line))}
        columns={[{ width: 1, cell: (): Words => '' }, ...columns]}
        banner={(line): Words => 'banner' in line && line.banner}
        width={width}
        hasHeading={false}
      />
    </Tight>
  );
};

/** The values get their room first, then the element's name. Level and id are in the detail anyway. */
const layoutOf = (groups: Group[]): { width: number; columns: (width: number) => Column<Row>[] } => {
  const rows = groups.flatMap((group) => group.rows.slice(0, MEASURED_ROWS));
  const ownRows = groups.flatMap((group) =>
    group.kind === 'side_effects' && groups.length > 1 ? [] : group.rows.slice(0, MEASURED_ROWS),
  );
  const widest = (measure: (row: Row) => number, among: Row[] = rows): number =>
    among.reduce((most, row) => Math.max(most, measure(row)), 0);
  // In a renumbering, the marks are in the values already.
  const isRenumbering = ownRows.every(({ element, value }) => value && value.after === element?.mark);
  const mark = isRenumbering
    ? 0
    : Math.min(
        14,
        widest(({ element }) => widthOf(element?.mark)),
      );
  const level = Math.min(
    16,
    widest(({ element }) => widthOf(element?.level)),
  );
  const id = widest(({ element }) => String(element?.id ?? '').length);
  const name = Math.max(
    8,
    widest((row) => widthOf(nameWords(row))),
  );
  const earlier = widest(({ value }) => (value ? widthOfEarlier(value) : 0), ownRows);
  const needed = Math.max(
    16,
    widest((row) => widthOf(changeWords(row, earlier)), ownRows),
  );
  const columns = (width: number): Column<Row>[] => {
    const room = width - (mark && Math.max(4, mark) + 2);
    const change = Math.min(needed, Math.max(Math.floor(room * 0.55), room - name - 2));
    const spare = room - change - Math.min(name, 28) - 2;
    const [hasLevel, hasId] = [level > 0 && spare > level + 1, spare > level + id + 3];
    const most = change < needed ? Math.max(4, Math.floor((change - 3) / 2) - 1) : undefined;
    const before = Math.min(Math.max(earlier, 6), most ? most + 1 : change);
    const title = rows.some(({ value }) => value) ? `${'BEFORE'.padEnd(before)}   AFTER` : 'CHANGE';
    const all: (Column<Row> | false)[] = [
      mark > 0 && {
        title: 'MARK',
        width: Math.max(4, mark) + 1,
        cell: ({ element }) => element?.mark && toned(element.mark, 'strong'),
      },
      {
        title: 'ELEMENT',
        width: Math.min(name + 1, room - change - 1 - (hasLevel ? level + 2 : 0) - (hasId ? id + 2 : 0)),
        cell: nameWords,
      },
      hasLevel && {
        title: 'LEVEL',
        width: Math.max(5, level + 1),
        cell: ({ element }) => element?.level && muted(element.level),
      },
      { title, cell: (row) => changeWords(row, before, most) },
      hasId && {
        title: 'ID',
        width: Math.max(2, id),
        isRightAligned: true,
        cell: ({ element }) => element && muted(String(element.id)),
      },
    ];
    return all.filter((column) => column !== false);
  };
  return { columns, width: mark + name + level + needed + id + BORDERS_AND_GAPS };
};

const nameWords = ({ element, value }: Row): Words => {
  if (!element) return undefined;
  const isSideEffect = value && (value.side_effect || !element.touched);
  return isSideEffect
    ? [value.name, DOT, muted(nameOfElement(element))]
    : [nameOfElement(element), element.is_type && toned(` ×${element.instances ?? '?'}`, 'warning')];
};

/** What a closed group shows of itself. */
const peekOf = ({ kind, rows }: Group): Words => {
  if (kind === 'side_effects') return undefined;
  const peeks = rows.slice(0, PEEKS).map((row) => {
    const { element, value, remark } = row;
    const name = muted(remark ?? element?.mark ?? (element ? nameOfElement(element) : ''));
    return value ? [element?.mark && element.mark !== value.after && [name, ' '], changeWords(row, 0, 24)] : name;
  });
  return [joined(peeks, muted(', ')), rows.length > PEEKS && muted(', …')];
};

const ABOUT: Partial<Record<Group['kind'], string>> = {
  cannot: 'These stay as they are now.',
  differs: 'The same script was previewed earlier, with another outcome. The model may have changed in between.',
  deleted: 'Once a deletion is kept, only Undo in Revit brings an element back. A revert cannot.',
  types: 'These are types: every instance of one takes the new value.',
  other: 'They changed in a way that could not be followed. Look at them in Revit.',
  side_effects: 'Revit updated these in turn, or code outside the script did. A preview with values reads them whole.',
};

const aboutOf = ({ kind, rows }: Group): Words =>
  muted(ABOUT[kind] ?? `${count(rows.length, 'row')}. / finds an element or a value in any group.`);

const wholeChange = (row: Row): Words =>
  row.value ? [muted(`${row.value.name}  `), valueWords(row.value), exactWords(row.value)] : changeWords(row);

const exactWords = ({ before, after, before_exact = before, after_exact = after }: Value): Words =>
  [before_exact, after_exact].some((exact) => typeof exact === 'number') &&
  toned(`   stored as ${before_exact ?? 'nothing'} → ${after_exact ?? 'nothing'}`, 'muted');

import type { Entry } from '../../requests/entry.ts';
import { verdictOf } from '../../requests/verdict.ts';
import type { Column } from '../components/table.tsx';
import { status } from '../live/status.ts';
import { durationOf, shortTime } from '../text/times.ts';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { issueCount } from './tabs.tsx';

const MARKS = { good: '✓', plain: '·', wait: '○', person: '●', bad: '×', alarm: '!' };

const MODES: Record<string, string> = { read: 'read', store: 'store', host_read: 'routed', host_change: 'routed' };

/** Columns drop out as the pane narrows, the least telling first. */
export const runColumns = (width: number): (Column<Entry> | false)[] => [
  width >= 44 && { title: 'TIME', width: 8, cell: ({ at }) => muted(shortTime(at)) },
  { title: 'STATUS', width: 13, cell: statusOf },
  width >= 70 && { title: 'CLIENT', width: width >= 100 ? 15 : 11, cell: ({ client }) => muted(client) },
  width >= 54 && {
    title: 'MODE',
    width: 7,
    cell: (entry) => toned(modeOf(entry), entry.mode === 'modify' ? 'keyword' : 'muted'),
  },
  width >= (status.hosts.length > 1 ? 74 : 100) && {
    title: 'HOST',
    width: 8,
    cell: ({ practice, host }) => muted(practice ? 'practice' : (host?.version ?? '')),
  },
  { title: 'TITLE', cell: ({ title, access }) => toned(title, access === 'read' ? 'muted' : 'plain') },
  { title: 'CHANGES', width: 'fit', cell: countsOf },
  width >= 88 && {
    title: 'TOOK',
    width: 6,
    isRightAligned: true,
    cell: ({ at, endedAt }) => endedAt !== undefined && muted(durationOf(endedAt - at)),
  },
];

const statusOf = (entry: Entry): Words => {
  const { word, tone } = verdictOf(entry);
  return toned(`${MARKS[tone]} ${word}`, tone === 'plain' ? 'muted' : tone);
};

const countsOf = (entry: Entry): Words => {
  const { added = 0, modified = 0, deleted = 0 } = entry.digest ?? {};
  const issues = issueCount(entry);
  return joined(
    [
      added > 0 && toned(`+${added}`, 'good'),
      modified > 0 && toned(`~${modified}`, 'accent'),
      deleted > 0 && toned(`-${deleted}`, 'bad'),
      issues > 0 && toned(`!${issues}`, 'warning'),
    ],
    ' ',
  );
};

const modeOf = ({ mode, access, method }: Entry): string => mode?.replace('_', ' ') ?? MODES[access ?? ''] ?? method;

import type { Entry } from '../../requests/entry.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { fit, join, type Line, line, muted, type Part, span, spread, widthOf } from '../kit/line.ts';
import { durationOf, shortTime } from '../kit/times.ts';
import { status as live } from '../live/status.ts';

type Cells = Record<'time' | 'status' | 'client' | 'mode' | 'host' | 'title' | 'marks' | 'took', Part>;

const MARKS = { good: '✓', plain: '·', wait: '○', person: '●', bad: '×', alarm: '!' };

const MODES: Record<string, string> = { read: 'read', store: 'store', host_read: 'routed', host_change: 'routed' };

export const runColumns = (width: number): Line => {
  const [time, status, client, mode, host, title, marks, took] = 'TIME STATUS CLIENT MODE HOST TITLE CHANGES TOOK'
    .split(' ')
    .map(muted);
  return lay({ time, status, client, mode, host, title, marks, took }, width);
};

const drawn = new WeakMap<Entry, { key: string; row: Line }>();

/** Kept until the columns change, or a quarter of an hour turns, and with it perhaps the day. */
export const runRow = (entry: Entry, width: number): Line => {
  const key = `${width} ${hasSeveralHosts()}  ${Math.floor(Date.now() / 900_000)}`;
  const known = drawn.get(entry);
  const row = known?.key === key ? known.row : draw(entry, width);
  if (row !== known?.row) drawn.set(entry, { key, row });
  return row;
};

const draw = (entry: Entry, width: number): Line => {
  const { word, tone } = verdictOf(entry);
  const { added, modified, deleted, dialogs, blocked, failures, warnings } = entry.digest ?? {};
  const issues = (dialogs ?? 0) + (blocked ?? 0) + (failures ?? 0) + (warnings ?? 0);
  const mark = (sign: string, amount: number | undefined, style: 'good' | 'accent' | 'bad' | 'warning'): Part =>
    Boolean(amount) && span(`${sign}${amount}`, style);
  const cells = {
    time: muted(shortTime(entry.at)),
    status: span(`${MARKS[tone]} ${word}`, tone === 'plain' ? 'muted' : tone),
    client: muted(entry.client),
    mode: span(modeOf(entry), entry.mode === 'modify' ? 'keyword' : 'muted'),
    host: muted(entry.practice ? 'practice' : (entry.host?.version ?? '')),
    title: span(entry.title, entry.access === 'read' ? 'muted' : 'plain'),
    marks: join(
      [
        mark('+', added, 'good'),
        mark('~', modified, 'accent'),
        mark('-', deleted, 'bad'),
        mark('!', issues, 'warning'),
      ],
      ' ',
    ),
    took: entry.endedAt !== undefined && muted(durationOf(entry.endedAt - entry.at)),
  };
  return lay(cells, width);
};

const hasSeveralHosts = (): boolean => live.hosts.length > 1;

const modeOf = ({ mode, access, method }: Entry): string => mode?.replace('_', ' ') ?? MODES[access ?? ''] ?? method;

/** Columns drop out as the pane narrows, the least telling first. */
const lay = ({ time, status, client, mode, host, title, marks, took }: Cells, width: number): Line => {
  const column = (part: Part, cells: number, from: number): Part => width >= from && line(fit(part, cells), ' ');
  const start = line(
    column(time, 8, 44),
    column(status, 13, 0),
    column(client, width >= 100 ? 15 : 11, 70),
    column(mode, 7, 54),
    column(host, 8, hasSeveralHosts() ? 74 : 100),
  );
  const end = line(' ', marks, width >= 88 && spread('', took, 7));
  return line(start, spread(title, end, width - widthOf(start)));
};

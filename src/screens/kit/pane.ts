import { clip, faded, fit, gap, type Line, line, type Part, repeat, span, splitAt, widthOf } from './line.ts';
import type { Style } from './theme.ts';

export type Size = { width: number; height: number };

export type Pane = Size & {
  title?: Part;
  /** At the right of the top border. */
  note?: Part;
  /** In the bottom border. */
  caption?: Part;
  border: Style;
  /** The part of the content that is in view, as fractions. It is drawn as a scroll bar. */
  extent?: [from: number, to: number];
  rows: Line[];
};

/** Exactly `height` lines of `width` cells. */
export const drawPane = ({ width, height, title, note, caption, border, extent, rows }: Pane): Line[] => {
  const edge = span('│', border);
  const thumb = span('┃', border === 'faint' ? 'muted' : border);
  const [first, last] = thumbRows(extent, height - 2);
  const rule = (corners: string, left: Part, right: Part): Line => {
    const start = label(left, width - 4);
    const end = label(right, width - 4 - widthOf(start));
    const dashes = repeat('─', width - 4 - widthOf(start) - widthOf(end), border);
    return line(span(`${corners[0]}─`, border), start, dashes, end, span(`─${corners[1]}`, border));
  };
  const body = Array.from({ length: Math.max(0, height - 2) }, (_, row) => [
    edge,
    ...fit(rows[row], width - 2),
    row >= first && row <= last ? thumb : edge,
  ]);
  return [rule('╭╮', title, note), ...body, rule('╰╯', caption, undefined)];
};

export const padded = (rows: Line[]): Line[] => rows.map((row) => [gap(1), ...row]);

export const beside = (left: Line[], right: Line[]): Line[] => left.map((row, index) => line(row, right[index]));

/** `front` in the middle of `back`, which fades. */
export const drawOver = (back: Line[], front: Line[], width: number): Line[] => {
  const top = Math.floor((back.length - front.length) / 2);
  const frontWidth = widthOf(front[0] ?? []);
  const left = Math.floor((width - frontWidth) / 2);
  return back.map((original, index) => {
    const behind = faded(original);
    const row = front[index - top];
    if (!row) return behind;
    const [before] = splitAt(behind, left - 1);
    const [, after] = splitAt(behind, left + frontWidth + 1);
    return line(fit(before, left), row, gap(width - left - frontWidth - widthOf(after)), after);
  });
};

const label = (part: Part, room: number): Line => {
  const spans = line(part);
  return spans.length > 0 && room > 4 ? line(gap(1), clip(spans, room - 2), gap(1)) : [];
};

const thumbRows = ([from, to]: [number, number] = [0, 1], rows: number): [first: number, last: number] => {
  if (from <= 0 && to >= 1) return [-1, -1];
  const first = Math.min(rows - 1, Math.ceil(from * (rows - 1)));
  return [first, to >= 1 ? rows - 1 : Math.max(first, Math.floor(to * (rows - 1)) - 1)];
};

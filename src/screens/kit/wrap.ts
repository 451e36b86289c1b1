import { gap, type Line, span, splitAt, textOf, widthOf } from './line.ts';

/** Rows of at most `width` cells that hold all of the line, broken after a space where there is one near the end. */
export const wrap = (spans: Line, width: number): Line[] => {
  if (widthOf(spans) <= width || width < 4) return [spans];
  const label = widthOf(spans.slice(0, spans.findIndex(({ hangs }) => hangs) + 1));
  const indent = label <= width / 2 ? label : 0;
  const rows: Line[] = [];
  let rest = spans;
  for (let room = width; widthOf(rest) > room; room = width - indent) {
    const text = textOf(splitAt(rest, room)[0]);
    const upToSpace = span(text.slice(0, text.lastIndexOf(' ') + 1)).width;
    const [row, others] = splitAt(
      rest,
      upToSpace > Math.max(room / 2, rows.length > 0 ? 0 : indent) ? upToSpace : room,
    );
    if (widthOf(row) === 0) break;
    rows.push(row);
    rest = others;
  }
  return [...rows, rest].map((row, index) => (index > 0 ? [gap(indent), ...row] : row));
};

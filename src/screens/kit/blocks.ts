// The pieces that detail panes and dialogs are written in.
import { hanging, type Line, line, muted, type Part, span } from './line.ts';
import type { Lines } from './pager.ts';
import type { Style } from './theme.ts';

export type Fact = [label: string, value: Part];
type Block = Lines | false | undefined;

// A longer line is continued on the next, so that wrapping one stays quick.
const LONGEST_LINE = 2000;
const PIECES = new RegExp(`.{1,${LONGEST_LINE}}`, 'gsu');

export const paragraph = (text: string, style?: Style): Lines => lazily(text, (row) => [span(row, style)]);

/** Blocks that have lines, with a blank one between them. */
export const stack = (...blocks: Block[]): Lines =>
  concat(...filled(blocks).flatMap((block, index) => (index > 0 ? [[[]], block] : [block])));

export const concat = (...blocks: Block[]): Lines => {
  const parts = filled(blocks);
  const offsetOf = (index: number): number => parts.slice(0, index).reduce((sum, { length }) => sum + length, 0);
  const marked = parts.findIndex(({ start }) => start !== undefined);
  return {
    length: offsetOf(parts.length),
    start: marked < 0 ? undefined : offsetOf(marked) + (parts[marked]?.start ?? 0),
    at: (index): Line | undefined => {
      let rest = index;
      for (const part of parts) {
        if (rest < part.length) return part.at(rest);
        rest -= part.length;
      }
      return undefined;
    },
  };
};

/** Nothing, when it has no lines. They are indented, so that no outside text can pass for a heading. */
export const section = (title: string, ...blocks: Block[]): Lines => {
  const body = concat(...blocks);
  const indented = (index: number): Line => {
    const row = body.at(index) ?? [];
    return line(row.some(({ hangs }) => hangs) ? '  ' : hanging('  '), row);
  };
  return body.length > 0 ? concat([[span(title, 'heading')]], { ...body, length: body.length, at: indented }) : [];
};

/** Labels and values in two columns. A fact with no value is left out. */
export const facts = (pairs: Fact[]): Line[] => {
  const known = pairs.filter(([, value]) => value);
  const width = Math.min(24, Math.max(...known.map(([label]) => label.length)));
  return known.map(([label, value]) => line(hanging(`${label.padEnd(width)}  `, 'muted'), value));
};

export const bullets = (items: string[], style?: Style): Line[] =>
  items.map((item) => [hanging('● ', style), span(item)]);

export const command = (words: string): Line => [hanging('$ ', 'muted'), muted(`pyrevit-tui ${words}`)];

export const diff = (text: string): Lines =>
  lazily(text, (row) => {
    const styles: Record<string, Style> = { '+': 'good', '-': 'bad', '~': 'accent', '@': 'accent' };
    const style = styles[row.charAt(0)] ?? 'muted';
    return [hanging(row.charAt(0), style), span(row.slice(1), style)];
  });

/** Highlighted and numbered. The parser is loaded at the first use. */
export const python = async (source: string, failingLine?: number): Promise<Lines> =>
  (await import('./python.ts')).highlightPython(source, failingLine);

export const lazily = (text: string, draw: (row: string) => Line): Lines => {
  const rows = (text.trim() ? text.trimEnd().split(/\r?\n/) : []).flatMap((row) =>
    row.length > LONGEST_LINE ? (row.match(PIECES) ?? []) : row,
  );
  return { length: rows.length, at: (index): Line => draw((rows[index] ?? '').replaceAll('\t', '    ')) };
};

const filled = (blocks: Block[]): Lines[] =>
  blocks.filter((block): block is Lines => block !== false && Boolean(block?.length));

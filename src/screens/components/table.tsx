import { Box } from 'ink';
import { memo, type ReactNode } from 'react';
import type { Ground, Tone } from '../text/theme.ts';
import { type Phrase, phrasesOf, type Words } from '../text/words.ts';
import { Bar, Text } from './text.tsx';

export type Column<Item> = {
  title?: string;
  /** In cells, without the space after it. With none it takes what is left, and with `fit` what its words need. */
  width?: number | 'fit';
  isRightAligned?: boolean;
  /** Picks the title out. */
  titleGround?: Ground;
  cell: (item: Item) => Words;
};

export type TableProps<Item> = {
  columns: Column<Item>[];
  /** Only the rows to draw. */
  items: Item[];
  idOf: (item: Item) => string;
  width: number;
  hasHeading: boolean;
  /** Words that take an item's whole row, in place of its cells. */
  banner?: (item: Item) => Words;
  selected?: Item;
  isFocused?: boolean;
};

type Cell = Pick<Column<unknown>, 'width' | 'isRightAligned'> & { phrases: Phrase[] };
type RowProps = { cells: Cell[]; width: number; marker?: Tone };

/** Aligned columns, between a cell for the selection's mark and one of margin. */
export const Table = <Item,>(props: TableProps<Item>): ReactNode => {
  const { columns, items, idOf, width, hasHeading, banner, selected, isFocused } = props;
  const cell = ({ width: cells, isRightAligned }: Partial<Column<Item>>, words: Words): Cell => ({
    width: cells,
    isRightAligned,
    phrases: phrasesOf(words, 2 * (typeof cells === 'number' ? cells : width) + 2),
  });
  const cellsOf = (item: Item): Cell[] => {
    const words = banner?.(item);
    return words ? [cell({}, words)] : columns.map((column) => cell(column, column.cell(item)));
  };
  const titles = columns.map((column) => cell(column, titleOf(column)));
  const marker = isFocused ? 'accent' : 'muted';
  return (
    <Box flexDirection="column" flexShrink={0}>
      {hasHeading && <Row cells={titles} width={width} />}
      {items.map((item) => (
        <Row key={idOf(item)} cells={cellsOf(item)} width={width} marker={item === selected ? marker : undefined} />
      ))}
    </Box>
  );
};

const Row = memo(
  ({ cells, width, marker }: RowProps): ReactNode => {
    const row = (
      <Box width={width - 2} height={1} marginLeft={marker ? 0 : 1} flexShrink={0} columnGap={1}>
        {cells.map((cell, index) => (
          <Box key={index} {...boxOf(cell)} justifyContent={cell.isRightAligned ? 'flex-end' : undefined}>
            <Text>{cell.phrases}</Text>
          </Box>
        ))}
      </Box>
    );
    if (!marker) return row;
    return (
      <Bar ground="selected" width={width}>
        <Text tone={marker}>▌</Text>
        {row}
      </Bar>
    );
  },
  // Cells are made anew for each frame, and Ink would measure each one again.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

const titleOf = <Item,>({ title = '', titleGround: ground }: Column<Item>): Phrase => ({
  text: title,
  tone: ground ? 'ink' : 'muted',
  ground,
});

const boxOf = ({ width }: Cell): { width?: number; flexGrow?: number; flexBasis?: number; flexShrink?: number } => {
  if (width === undefined) return { flexGrow: 1, flexBasis: 0 };
  return width === 'fit' ? { flexShrink: 0 } : { width };
};

import { Box } from 'ink';
import type { ReactNode } from 'react';
import { hostLines, rulesLine } from '../live/summary.ts';
import type { Size } from '../panels/panel.ts';
import { navigation } from '../shell/navigation.ts';
import { chip, muted, toned, type Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';
import { FittedText, Text } from './text.tsx';

/** `below` has the items of each further row. */
export type HeaderRows = { screens: Words; corner: Words; below: Words[][] };

const GAP = 3;

/** The screens, each Revit, and the rules in force. */
export const Header = ({ screens, corner, below }: HeaderRows): ReactNode => (
  <>
    <Box flexShrink={0} justifyContent="space-between" paddingRight={corner ? 1 : 0}>
      <FittedText>{screens}</FittedText>
      <FittedText>{corner}</FittedText>
    </Box>
    {below.map((items, row) => (
      <Box key={row} height={1} flexShrink={0} paddingLeft={1} columnGap={GAP}>
        {items.map((item, place) => (
          <Text key={place}>{item}</Text>
        ))}
      </Box>
    ))}
  </>
);

export const headerRows = ({ width, height }: Size): HeaderRows => {
  const rules = rulesLine();
  const screens =
    [screenTabs(true, true), screenTabs(false, true)].find((row) => widthOf(row) <= width) ?? screenTabs(false, false);
  const corner = widthOf([screens, rules]) + 2 <= width && rules;
  return { screens, corner, below: flow([...hostLines(), ...(corner ? [] : [rules])], width - 1, height < 20 ? 2 : 4) };
};

const screenTabs = (withBrand: boolean, withNames: boolean): Words => [
  withBrand && toned(' pyrevit-tui ', 'heading'),
  navigation.screens.map(({ name }, index): Words => {
    if (name === navigation.name) return chip(`${index + 1} ${name}`, 'accent');
    return [toned(` ${index + 1} `, 'accent'), withNames && muted(`${name} `)];
  }),
];

/** As many items to a row as fit. With too many rows, the last item keeps its own and the others share the rest. */
const flow = (items: Words[], width: number, maxRows: number): Words[][] => {
  const rows: Words[][] = [];
  for (const item of items) {
    const last = rows.at(-1);
    if (last && widthOf([last, item]) + GAP * last.length <= width) last.push(item);
    else rows.push([item]);
  }
  if (rows.length <= maxRows) return rows;
  const others = items.slice(0, -1);
  const perRow = Math.ceil(others.length / (maxRows - 1));
  const shared = Array.from({ length: Math.ceil(others.length / perRow) }, (_, row) =>
    others.slice(row * perRow, (row + 1) * perRow),
  );
  return [...shared, items.slice(-1)];
};

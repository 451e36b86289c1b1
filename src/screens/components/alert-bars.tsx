import { Box } from 'ink';
import type { ReactNode } from 'react';
import { alerts } from '../live/attention.ts';
import type { Size } from '../panels/panel.ts';
import { state } from '../shell/store.ts';
import type { Ground } from '../text/theme.ts';
import type { Words } from '../text/words.ts';
import { wrapWords } from '../text/wrap.ts';
import { Bar, Text } from './text.tsx';

type AlertRow = { id: string; ground: Ground; words: Words; hint?: string };

/** Whatever holds a request up, or needs a person, across the screen. */
export const AlertBars = ({ rows, width }: { rows: AlertRow[]; width: number }): ReactNode =>
  rows.map(({ id, ground, words, hint }) => (
    <Bar key={id} ground={ground} width={width}>
      <Box flexGrow={1} paddingLeft={1}>
        <Text tone="ink">{words}</Text>
      </Box>
      <Box flexShrink={0}>
        <Text tone="ink">{hint}</Text>
      </Box>
    </Bar>
  ));

export const alertRows = ({ width, height }: Size): AlertRow[] => {
  const [all, maxRows] = [alerts(), height < 20 ? 2 : 3];
  const rowsEach = Math.max(1, Math.floor(maxRows / all.length));
  return all.slice(0, maxRows).flatMap(({ id, label, text, hint = '', ground }, index) => {
    const more = index === maxRows - 1 && all.length > maxRows ? ` +${all.length - maxRows} more` : '';
    const end = ` ${state.dialogs.length > 0 ? '' : hint}${more} `;
    return wrapWords(`${label}  ${text}`, width - end.length - 1, rowsEach).map((words, row, rows) => ({
      id: `${id} ${row}`,
      ground,
      words,
      hint: row === rows.length - 1 ? end : undefined,
    }));
  });
};

import { Box } from 'ink';
import type { ReactNode } from 'react';
import { useStore } from '../hooks/use-store.ts';
import type { Size } from '../panels/panel.ts';

type Props = Size & { list: (size: Size) => ReactNode; detail: (size: Size) => ReactNode; isInDetail: boolean };

const TWO_PANES_FROM = 80;
const SIDE_BY_SIDE_FROM = 110;
const STACKED_FROM_HEIGHT = 13;
const WIDEST_LIST = 220;

/** Side by side when wide, stacked when narrow but tall, and otherwise only the pane that has the keyboard. */
export const Split = ({ width, height, list, detail, isInDetail }: Props): ReactNode => {
  const { isZoomed, share } = useStore();
  if (isZoomed || width < TWO_PANES_FROM) return (isInDetail ? detail : list)({ width, height });
  if (width < SIDE_BY_SIDE_FROM && height >= STACKED_FROM_HEIGHT) {
    const upper = Math.max(3, Math.round(height * (share - 0.1)));
    return (
      <Box flexDirection="column">
        {list({ width, height: upper })}
        {detail({ width, height: height - upper })}
      </Box>
    );
  }
  const left = Math.round(Math.min(width, WIDEST_LIST) * share);
  return (
    <Box>
      {list({ width: left, height })}
      {detail({ width: width - left, height })}
    </Box>
  );
};

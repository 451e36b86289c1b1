import { Box } from 'ink';
import { createContext, type ReactNode, use } from 'react';
import type { Tone } from '../text/theme.ts';
import { textOf, type Words } from '../text/words.ts';
import { Text, useColour } from './text.tsx';

type PaneProps = { width: number; height?: number; tone: Tone; isOpaque?: boolean; children: ReactNode };

/** The part that is in view, as fractions of the whole. */
export type Extent = [from: number, to: number];

const PaneContext = createContext<{ width: number; tone: Tone }>({ width: 0, tone: 'faint' });

/** A bordered box. `Border` and `Scrollbar`, among its own children, draw on the border. */
export const Pane = ({ width, height, tone, isOpaque, children }: PaneProps): ReactNode => (
  <Box
    width={width}
    height={height}
    flexShrink={0}
    flexDirection="column"
    borderStyle="round"
    borderColor={useColour(tone)}
    // Ink fills with plain spaces for a colour that it does not know.
    backgroundColor={isOpaque ? 'default' : undefined}
  >
    <PaneContext value={{ width, tone }}>{children}</PaneContext>
  </Box>
);

/** Labels on the top or bottom border. The left one gives way to the right one. */
export const Border = ({ edge, left, right }: { edge: 'top' | 'bottom'; left?: Words; right?: Words }): ReactNode => {
  const width = use(PaneContext).width - 4;
  return (
    <Box position="absolute" {...{ [edge]: -1 }} left={1} width={width} height={1} justifyContent="space-between">
      <Box>{textOf(left, 1) !== '' && <Text>{[' ', left, ' ']}</Text>}</Box>
      <Box flexShrink={0} maxWidth={Math.floor(width * 0.7)}>
        {textOf(right, 1) !== '' && <Text>{[' ', right, ' ']}</Text>}
      </Box>
    </Box>
  );
};

/** For content that is `height` rows tall, and starts `top` rows into the pane. */
export const Scrollbar = (props: { extent: Extent; height: number; top?: number }): ReactNode => {
  const { tone } = use(PaneContext);
  const colour = useColour(tone === 'faint' ? 'muted' : tone);
  const { extent, height, top = 0 } = props;
  const [from, to] = extent;
  if (from <= 0 && to >= 1) return null;
  const first = Math.min(height - 1, Math.ceil(from * (height - 1)));
  const last = to >= 1 ? height - 1 : Math.max(first, Math.floor(to * (height - 1)) - 1);
  return (
    <Box
      position="absolute"
      top={top + first}
      right={-1}
      width={1}
      height={last - first + 1}
      borderStyle="bold"
      borderColor={colour}
      borderTop={false}
      borderBottom={false}
      borderRight={false}
    />
  );
};

import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Panel, Size } from '../panels/panel.ts';
import type { Tone } from '../text/theme.ts';
import { toned, type Words } from '../text/words.ts';
import { wrapWords } from '../text/wrap.ts';
import { Border, Pane } from './pane.tsx';
import { Rows } from './text.tsx';

type BoxProps = { title: string; tone: Tone; width: number; children: ReactNode };
type Props = Size & { title: string; tone: Tone; panel: Panel; buttons?: Words };

const WIDEST = 104;
// Any less of the screen behind is only scraps of border.
const MARGINS = 12;

export const dialogWidth = (available: number, widest: number = WIDEST): number =>
  available < widest + MARGINS ? available : widest;

/** A pane over the screen, as tall as its content. */
export const DialogBox = ({ title, tone, width, children }: BoxProps): ReactNode => (
  <Pane width={width} tone={tone} isOpaque>
    <Border edge="top" left={toned(title, 'strong')} />
    {children}
  </Pane>
);

/** Something to read, above the buttons that answer it. */
export const Dialog = ({ title, tone, panel, buttons, ...room }: Props): ReactNode => {
  const width = dialogWidth(room.width, Math.max(WIDEST, Math.min(panel.width ?? 0, room.width - MARGINS)));
  const foot = buttons ? ['', ...wrapWords(buttons, width - 4, 3)] : [];
  const height = Math.max(1, room.height - 2 - foot.length);
  return (
    <DialogBox title={title} tone={tone} width={width}>
      {panel.render({ width: width - 2, height, isFocused: true, mustBeRead: Boolean(buttons) })}
      <Box flexDirection="column" paddingX={1}>
        <Rows rows={foot} />
      </Box>
    </DialogBox>
  );
};

import { Box } from 'ink';
import { type ReactNode, useLayoutEffect } from 'react';
import { useFullScreen } from '../hooks/use-full-screen.ts';
import { useStore } from '../hooks/use-store.ts';
import { alerts } from '../live/attention.ts';
import type { Size } from '../panels/panel.ts';
import { navigation } from '../shell/navigation.ts';
import { wrapWords } from '../text/wrap.ts';
import { AlertBars, alertRows } from './alert-bars.tsx';
import { Footer, noteRows } from './footer.tsx';
import { Header, headerRows } from './header.tsx';
import { FadedContext, Rows } from './text.tsx';

const SMALLEST: Size = { width: 40, height: 10 };
const SMALLEST_BODY = 5;

/** The whole window. */
export const Frame = (): ReactNode => {
  const size = useFullScreen();
  const store = useStore();
  const isCramped = size.width < SMALLEST.width || size.height < SMALLEST.height;
  useLayoutEffect(() => {
    store.isCramped = isCramped;
  });
  return (
    <Box {...size} flexDirection="column">
      {isCramped ? <TooSmall {...size} /> : <Console {...size} />}
    </Box>
  );
};

const Console = (size: Size): ReactNode => {
  const dialog = useStore().dialogs.at(-1);
  // Lists draw only the rows in view, so they need their height first. Measuring it would show one wrong frame.
  const [header, bars] = [headerRows(size), alertRows(size)];
  const room = size.height - 2 - header.below.length - bars.length;
  const notes = noteRows(size).slice(-Math.max(1, room - SMALLEST_BODY));
  const body = { width: size.width, height: room - notes.length };
  return (
    <>
      <Header {...header} />
      <AlertBars rows={bars} width={size.width} />
      <Box {...body} flexShrink={0}>
        <FadedContext value={dialog !== undefined}>{navigation.view?.render(body)}</FadedContext>
        {dialog && (
          <Box {...body} position="absolute" alignItems="center" justifyContent="center">
            {dialog.render(body)}
          </Box>
        )}
      </Box>
      <Footer notes={notes} width={size.width} />
    </>
  );
};

const TooSmall = ({ width, height }: Size): ReactNode => {
  const text = alerts().length > 0 ? 'Something needs you. Enlarge the window.' : 'Enlarge the window. q quits.';
  return <Rows rows={wrapWords(text, width, height)} />;
};

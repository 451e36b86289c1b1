import { useStdout, useWindowSize } from 'ink';
import { useEffect } from 'react';
import type { Size } from '../panels/panel.ts';

// With wrapping off, a terminal that takes a character for wider than Ink does spoils one row, not the frame.
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];
const CLEAR = '\x1b[2J\x1b[H';

/** The room to draw in. The window is drawn afresh when it is resized, since terminals then move its text about. */
export const useFullScreen = (): Size => {
  const { stdout, write } = useStdout();
  const { columns, rows } = useWindowSize();
  useEffect(() => {
    const drawAfresh = (): void => void setImmediate(write, CLEAR);
    stdout.write(WRAP_OFF);
    stdout.on('resize', drawAfresh);
    return (): void => {
      stdout.off('resize', drawAfresh);
      stdout.write(WRAP_ON);
    };
  }, [stdout, write]);
  // Windows' console scrolls when its last row is written to.
  return { width: columns, height: rows - 1 };
};

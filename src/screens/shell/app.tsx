// Ink owns the terminal: raw mode, the alternate screen, keys, pastes and resizing, and puts it all back on any exit.
import { render, useApp, useInput, usePaste, useStdout, useWindowSize } from 'ink';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { asFailure } from '../../platform/errors.ts';
import type { Theme } from '../kit/theme.ts';
import { shouldRing } from '../live/attention.ts';
import { ASK_FOR_BACKGROUND, listenForBackground } from './background.ts';
import { drawFrame, speakFrame } from './frame.ts';
import { keysOf } from './input.ts';
import { receiveKeys, receivePaste } from './keyboard.ts';
import { Painter } from './painter.ts';
import { newPassages } from './speech.ts';
import { redraw, state, subscribe } from './store.ts';

type Look = { theme: Theme; asksForBackground: boolean; isSpoken: boolean };

/** Resolves when the person has left, and the terminal is as it was. */
export const runApp = async (look: Look): Promise<void> => {
  // `debug` keeps Ink from erasing and rewriting rows of its own.
  const options = { alternateScreen: !look.isSpoken, interactive: true, exitOnCtrlC: false, debug: true };
  await render(<App {...look} />, options).waitUntilExit();
};

const App = ({ theme, asksForBackground, isSpoken }: Look): ReactNode => {
  const [isLight, setIsLight] = useState(theme.isLight);
  const { stdout } = useStdout();
  const { exit } = useApp();
  useKeyboard(setIsLight);
  useEffect(() => {
    if (asksForBackground) stdout.write(ASK_FOR_BACKGROUND);
    redraw();
    return subscribe(() => {
      if (state.exit) exit();
      else if (shouldRing()) stdout.write('\x07');
    });
  }, [asksForBackground, stdout, exit]);
  const shown = useMemo(() => ({ ...theme, isLight }), [theme, isLight]);
  return isSpoken ? <Spoken /> : <Drawn theme={shown} />;
};

const Drawn = ({ theme }: { theme: Theme }): null => {
  const { exit } = useApp();
  const { stdout } = useStdout();
  const window = useWindowSize();
  useEffect(() => {
    const painter = new Painter();
    // Windows' console scrolls when its last row is written to.
    const size = { width: window.columns, height: window.rows - 1 };
    return follow(() => painter.paint(drawFrame(size), size, theme), stdout, exit);
  }, [window, theme, stdout, exit]);
  return null;
};

const Spoken = (): null => {
  const { exit } = useApp();
  const { stdout } = useStdout();
  useEffect(() => {
    let said: string[] = [];
    return follow(
      () => {
        const before = said;
        said = speakFrame();
        return newPassages(before, said)
          .map((passage) => `${passage}\n`)
          .join('');
      },
      stdout,
      exit,
    );
  }, [stdout, exit]);
  return null;
};

/** Writes the output now, and after every change. Returns the function that stops it. */
const follow = (output: () => string, stdout: NodeJS.WritableStream, fail: (error: Error) => void): (() => void) => {
  const write = (): void => {
    try {
      const text = state.exit ? '' : output();
      if (text) stdout.write(text);
    } catch (error) {
      // A frozen frame would pass for a quiet Revit.
      fail(asFailure(error));
    }
  };
  queueMicrotask(write);
  return subscribe(write);
};

const useKeyboard = (onBackground: (isLight: boolean) => void): void => {
  const [isAnswer] = useState(() => listenForBackground(onBackground));
  useInput((text, key) => receiveKeys(keysOf(text, key).filter((name) => !isAnswer(name))));
  usePaste(receivePaste);
};

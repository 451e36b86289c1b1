// Ink owns the terminal: raw mode, the alternate screen, keys, pastes and resizing, and puts it all back on any exit.
import { render, useApp, useInput, usePaste, useStdout, useWindowSize } from 'ink';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Theme } from '../kit/theme.ts';
import { shouldRing } from '../live/attention.ts';
import { ASK_FOR_BACKGROUND, listenForBackground } from './background.ts';
import { dispatch } from './dispatch.ts';
import { drawFrame, speakFrame } from './frame.ts';
import { type Input, inputsOf, sortOut } from './input.ts';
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
  const { stdout } = useStdout();
  const window = useWindowSize();
  useEffect(() => {
    const painter = new Painter();
    // Windows' console scrolls when its last row is written to.
    const size = { width: window.columns, height: window.rows - 1 };
    return follow(() => painter.paint(drawFrame(size), size, theme), stdout);
  }, [window, theme, stdout]);
  return null;
};

const Spoken = (): null => {
  const { stdout } = useStdout();
  useEffect(() => {
    let said: string[] = [];
    return follow(() => {
      const before = said;
      said = speakFrame();
      return newPassages(before, said)
        .map((passage) => `${passage}\n`)
        .join('');
    }, stdout);
  }, [stdout]);
  return null;
};

/** Writes the output now, and after every change. Returns the function that stops it. */
const follow = (output: () => string, stdout: NodeJS.WritableStream): (() => void) => {
  const write = (): void => {
    const text = state.exit ? '' : output();
    if (text) stdout.write(text);
  };
  queueMicrotask(write);
  return subscribe(write);
};

const useKeyboard = (onBackground: (isLight: boolean) => void): void => {
  const [together] = useState<Input[]>([]);
  const [isAnswer] = useState(() => listenForBackground(onBackground));
  useInput((text, key) => {
    if (together.length === 0) queueMicrotask(() => sortOut(together.splice(0)).forEach(dispatch));
    together.push(...inputsOf(text, key).filter((input) => !isAnswer(input)));
  });
  usePaste((text) => dispatch({ text }));
};

// Ink owns the terminal: raw mode, the alternate screen, keys, pastes and resizing, and puts it all back on any exit.
import { once } from 'node:events';
import chalk from 'chalk';
import { render, useApp, useStdout } from 'ink';
import { type ReactNode, useEffect, useMemo } from 'react';
import { asFailure } from '../../platform/errors.ts';
import { useKeyboard } from '../hooks/use-keyboard.ts';
import { shouldRing } from '../live/attention.ts';
import { startSpeaking } from '../shell/speech.ts';
import { notify, redraw, state, subscribe } from '../shell/store.ts';
import { inGlyphs, type Theme } from '../text/theme.ts';
import { Frame } from './frame.tsx';
import { ThemeContext } from './text.tsx';

type Look = { theme: Theme; asksForBackground: boolean; isSpoken: boolean };

const DRAW_WITHIN_MS = 1000;
// Ink draws once more as it leaves, so one that cannot draw cannot do this itself.
const PUT_TERMINAL_BACK = '\x1b[?2026l\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h';

/** Resolves when the person has left, and the terminal is as it was. */
export const runApp = async (look: Look): Promise<void> => {
  const { isSpoken, theme } = look;
  // The theme decides about colour. Without it there is still bold and reverse video.
  chalk.level = isSpoken ? 0 : 2;
  if (theme.glyphs) swapGlyphs(theme.glyphs);
  let frames = 0;
  const app = render(<App {...look} />, {
    alternateScreen: !isSpoken,
    interactive: true,
    exitOnCtrlC: false,
    // Ink's own mode for screen readers rewrites the whole frame. Ours appends, and `debug` keeps Ink from erasing.
    isScreenReaderEnabled: false,
    debug: isSpoken,
    incrementalRendering: true,
    // The store already makes one frame of many changes, so Ink's own limit would only delay a key.
    maxFps: 1000,
    onRender: () => frames++,
  });
  // What a watcher or timer throws, as on a full disk, is a notice: somebody who relies on the alerts must not lose
  // the console. But if Ink cannot draw even that, a frozen frame would pass for a quiet Revit.
  const failure = new AbortController();
  const report = (error: unknown): void => {
    const before = frames;
    notify({ text: asFailure(error).message, tone: 'bad' });
    setImmediate(() => setTimeout(() => frames === before && !isSpoken && failure.abort(error), DRAW_WITHIN_MS));
  };
  process.on('uncaughtException', report);
  await Promise.race([app.waitUntilExit(), once(failure.signal, 'abort')]).finally(() =>
    process.off('uncaughtException', report),
  );
  if (!failure.signal.aborted) return;
  try {
    app.unmount();
  } finally {
    process.stdout.write(PUT_TERMINAL_BACK);
  }
  failure.signal.throwIfAborted();
};

const App = ({ theme, asksForBackground, isSpoken }: Look): ReactNode => {
  const isLight = useKeyboard(asksForBackground) ?? theme.isLight;
  const shown = useMemo(() => ({ ...theme, isLight }), [theme, isLight]);
  const { stdout } = useStdout();
  const { exit } = useApp();
  useEffect(() => {
    const check = (): void => {
      if (state.exit) exit();
      else if (shouldRing()) stdout.write('\x07');
    };
    check();
    return subscribe(check);
  }, [stdout, exit]);
  return <ThemeContext value={shown}>{isSpoken ? <Speech /> : <Frame />}</ThemeContext>;
};

const Speech = (): null => {
  const { stdout } = useStdout();
  const { exit } = useApp();
  useEffect(() => {
    redraw();
    // Silence would pass for a quiet Revit.
    return startSpeaking(
      (text) => stdout.write(text),
      (error) => exit(asFailure(error)),
    );
  }, [stdout, exit]);
  return null;
};

/** On the way out, since Ink draws borders and ellipses of its own. */
const swapGlyphs = (glyphs: string): void => {
  const { stdout } = process;
  stdout.write = new Proxy(stdout.write, {
    apply: (write, stream, [text, ...rest]): boolean =>
      Reflect.apply(write, stream, [typeof text === 'string' ? inGlyphs(text, glyphs) : text, ...rest]),
  });
};

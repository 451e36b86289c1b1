import { setFlagsFromString } from 'node:v8';
import { prepareInk } from './ink-support.ts';
import { serveApprovals } from './live/approvals.ts';
import { onEntries, refreshStatus, watchStatus } from './live/status.ts';
import { perform } from './shell/keys.ts';
import { navigation, show } from './shell/navigation.ts';
import { state } from './shell/store.ts';
import { SCREENS } from './table.ts';
import { themeFrom } from './text/theme.ts';

export type ConsoleOptions = { theme?: 'dark' | 'light'; ascii?: boolean; screenReader?: boolean };

// V8 takes cached code only under the flags that it was saved with.
const AFTER_CODE_CACHE_MS = 3000;
const AFTER_FIRST_FRAME_MS = 1000;
const MANY_ENTRIES = 100;

/** Runs the console until the person leaves it. Timers and requests of its own may remain, so end the process next. */
export const openConsole = async (options: ConsoleOptions): Promise<'quit' | 'demo'> => {
  setTimeout(keepHeapSmall, AFTER_CODE_CACHE_MS);
  setTimeout(async () => (await import('../workflows/buttons/launcher.ts')).upgradeButtons(), AFTER_FIRST_FRAME_MS);
  // Indexing a long history for the first time cannot wait that long, nor can a flood of requests.
  let arrived = 0;
  onEntries(({ length }) => {
    if (arrived <= MANY_ENTRIES && arrived + length > MANY_ENTRIES) keepHeapSmall();
    arrived += length;
  });
  const ink = prepareInk();
  navigation.screens = SCREENS;
  const stops = [(): void => navigation.leave?.()];
  const stopWatching = (): void => {
    for (const stop of stops.splice(0)) stop();
  };
  // Windows cannot delete a folder that is watched, and the demo deletes its home on any exit.
  process.prependOnceListener('exit', stopWatching);
  // A home that cannot be written to is a notice, and the history can still be read.
  const watching = [watchStatus, serveApprovals].map((watch) => perform(() => stops.push(...watch())));
  await Promise.all([...watching, refreshStatus(), ink.then(() => show('Runs'))]);
  const { runApp } = await import('./components/app.tsx');
  const isSpoken = options.screenReader ?? process.env.INK_SCREEN_READER === 'true';
  const theme = themeFrom(options, process.env);
  try {
    await runApp({ theme, isSpoken, asksForBackground: theme.hasColour && !options.theme && !isSpoken });
  } finally {
    stopWatching();
  }
  return state.exit ?? 'quit';
};

/** V8 lets garbage grow to four times what is in use before it collects. This process is open all day. */
const keepHeapSmall = (): void => setFlagsFromString('--heap-growing-percent=25');

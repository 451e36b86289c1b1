import { setTimeout as sleep } from 'node:timers/promises';
import type { View } from './browser.tsx';
import { redraw } from './store.ts';

export type ScreenRow = { name: string; load: () => Promise<{ view: View }> };

type Navigation = {
  screens: ScreenRow[];
  name: string;
  view?: View;
  leave?: () => void;
  /** Settles when the screen that was last asked for can take keys. */
  arrival?: Promise<void>;
};

const FILL_MS = 500;

export const navigation: Navigation = { screens: [], name: '' };

/** Loads the screen if this is its first visit, and brings it into view. */
export const show = (name: string): Promise<View | undefined> => {
  const shown = bringIntoView(name);
  navigation.arrival = shown.then(untilFilled, () => {});
  return shown;
};

/** Selects a run, named by any text that holds its request id or run id. */
export const goToRun = async (id: string, tab?: string): Promise<void> => {
  await (await show('Runs'))?.reveal(id, tab);
};

const untilFilled = async (view: View | undefined): Promise<void> => {
  for (const end = performance.now() + FILL_MS; view?.isFilling() && performance.now() < end; ) await sleep(5);
};

const bringIntoView = async (name: string): Promise<View | undefined> => {
  navigation.name = name;
  const view = (await navigation.screens.find((screen) => screen.name === name)?.load())?.view;
  if (navigation.name === name && navigation.view !== view) {
    navigation.leave?.();
    navigation.leave = undefined;
    navigation.view = view;
    navigation.leave = view?.enter();
    redraw();
  }
  return view;
};

import type { View } from './browser.ts';
import { redraw } from './store.ts';

export type ScreenRow = { name: string; load: () => Promise<{ view: View }> };

type Navigation = { screens: ScreenRow[]; name: string; view?: View; leave?: () => void };

export const navigation: Navigation = { screens: [], name: '' };

/** Loads the screen if this is its first visit, and brings it into view. */
export const show = async (name: string): Promise<View | undefined> => {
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

/** Selects a run, named by any text that holds its request id or run id. */
export const goToRun = async (id: string, tab?: string): Promise<void> => {
  await (await show('Runs'))?.reveal(id, tab);
};

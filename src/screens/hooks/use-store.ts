import { useSyncExternalStore } from 'react';
import { revision, type State, state, subscribe } from '../shell/store.ts';

/** Renders the component again whenever the store, or any state that calls `redraw`, has changed. */
export const useStore = (): State => {
  useSyncExternalStore(subscribe, revision);
  return state;
};

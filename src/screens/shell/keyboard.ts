// Gathers the keys that arrive together, and hands them on in order.
import { dispatch, topLayer } from './dispatch.ts';
import { areMoves, type Input, sortOut } from './input.ts';
import { navigation } from './navigation.ts';

// A paste may be read in pieces, so a key that could act waits this long for more.
const GATHER_MS = 8;

const together: string[] = [];
let timer: NodeJS.Timeout | undefined;
let turn: Promise<void> = Promise.resolve();

export const receiveKeys = (keys: string[]): void => {
  if (together.length === 0) queueMicrotask(() => areMoves(together) && release());
  for (const key of keys) together.push(key);
  clearTimeout(timer);
  // After one more look at the keyboard, since a busy machine runs timers first.
  timer = setTimeout(() => setImmediate((mine) => mine === timer && release(), timer), GATHER_MS);
};

export const receivePaste = (text: string): void => {
  release();
  inTurn(() => [{ text }]);
};

const release = (): void => {
  clearTimeout(timer);
  const keys = together.splice(0);
  inTurn(() => sortOut(keys, topLayer()?.typing !== undefined));
};

/** A key that follows a screen's number is for that screen, however long it takes to load. */
const inTurn = (inputs: () => Input[]): void => {
  const before = turn;
  const run = async (): Promise<void> => {
    await before;
    for (const input of inputs()) {
      await navigation.arrival;
      dispatch(input);
    }
  };
  // The next key does not depend on how this one ended.
  turn = new Promise((resolve) => void run().finally(resolve));
};

import { setTimeout as sleep } from 'node:timers/promises';
import { asFailure } from '../../platform/errors.ts';
import { type ConsoleOptions, openConsole } from '../../screens/open.ts';
import { update } from '../../screens/shell/store.ts';
import type { Play } from './audience.ts';

const READING_MS = 1800;
const ENDING =
  "Your turn. On the change, v shows its values, e there an element's history, and R reverts it. ? shows every key.";

export const tellInConsole = async (options: ConsoleOptions, play: Play): Promise<void> => {
  const say = (story: string): void => update({ story });
  play({ say, afterStep: () => sleep(READING_MS) }).then(
    () => say(ENDING),
    (error) => say(`The demo stopped: ${asFailure(error).message}`),
  );
  await openConsole(options);
};

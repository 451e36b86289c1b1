import { paragraph, stack } from '../kit/blocks.ts';
import { chip, hanging, type Line, line, muted, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import { status } from '../live/status.ts';
import { perform } from '../shell/keys.ts';

// Client files can be megabytes long, so they are read after the first frame.
const LOOK_AFTER_MS = 300;

let hasClient = false;

/** Finds out whether a client is registered, if that is still asked by then. Returns the function that calls it off. */
export const lookForClients = (isAsked: () => boolean): (() => void) => {
  const look = async (): Promise<void> => {
    const { clientStatus } = await import('../../clients/status.ts');
    hasClient = clientStatus({ project: process.cwd() }).some(({ state }) => state === 'registered');
  };
  const timer = setTimeout(() => isAsked() && void perform(look), LOOK_AFTER_MS);
  return (): void => clearTimeout(timer);
};

/** What to do next, while there are no runs. */
export const welcome = (): Lines => {
  const hasRevit = status.hosts.some(({ host }) => !host.practice);
  const step = (isDone: boolean, text: string, where: string): Line =>
    line(hanging(isDone ? '✓ ' : '○ ', isDone ? 'good' : 'muted'), text, !isDone && muted(`  ${where}`));
  return stack(
    paragraph('No runs yet. What agents do in Revit will appear here.', 'strong'),
    [
      step(hasRevit || status.config?.enabled === true, "Switch pyRevit's agent host on", '4 Settings'),
      step(hasClient, 'Connect your coding agent', '5 Clients'),
      step(hasRevit, 'Start Revit and open a model', '6 Doctor checks it'),
      step(false, 'Ask: "How many doors on Level 2 have no Mark?"', ''),
    ],
    [line(chip('d', 'accent'), hanging(' '), span('Watch the demo.', 'strong'), muted(' It needs no Revit.'))],
  );
};

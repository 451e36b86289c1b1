import { paragraph, stack } from '../kit/blocks.ts';
import { chip, hanging, type Line, line, muted, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import { status } from '../live/status.ts';

/** What to do next, while there are no runs. */
export const welcome = (offersDemo: boolean): Lines => {
  const hasRevit = status.hosts.some(({ host }) => !host.practice);
  const step = (isDone: boolean, text: string, where: string): Line =>
    line(hanging(isDone ? '✓ ' : '○ ', isDone ? 'good' : 'muted'), text, !isDone && muted(`  ${where}`));
  return stack(
    paragraph('No runs yet. What agents do in Revit will appear here.', 'strong'),
    [
      step(hasRevit || status.config?.enabled === true, "Switch pyRevit's agent host on", '4 Settings'),
      step(false, 'Connect your coding agent', '5 Clients'),
      step(hasRevit, 'Start Revit and open a model', '6 Doctor checks it'),
      step(false, 'Ask: "How many doors on Level 2 have no Mark?"', ''),
    ],
    offersDemo && [
      line(chip('d', 'accent'), hanging(' '), span('Watch the demo.', 'strong'), muted(' It needs no Revit.')),
    ],
  );
};

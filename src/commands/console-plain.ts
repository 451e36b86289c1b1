import { whereToType } from '../platform/shells.ts';
import { alerts } from '../screens/live/attention.ts';
import { refreshStatus } from '../screens/live/status.ts';
import { hostLines, rulesLine } from '../screens/live/summary.ts';
import { textOf } from '../screens/text/words.ts';
import { runs, tail } from './agent/runs.ts';
import { print, tell } from './output.ts';

const RECENT = 20;

/** The console's header and latest runs as plain lines. With `plain` it then follows; otherwise it ends. */
export const printPlainly = async ({ plain }: { plain?: boolean }): Promise<void> => {
  if (!plain)
    tell(`No console opened, because ${whyNoTerminal()}. ${whereToType()}. Or add --plain to follow as text.`);
  await refreshStatus();
  for (const row of [...hostLines(), rulesLine()])
    print(
      textOf(row)
        .replace(/^[●○] /, '')
        .replaceAll(' · ', ', '),
    );
  for (const { label, text } of alerts()) print(`${label}: ${text}`);
  await (plain ? tail({ limit: RECENT, all: true }) : runs({ limit: RECENT }));
};

const whyNoTerminal = (): string => {
  if (process.stdin.isTTY && process.stdout.isTTY) return 'TERM=dumb says that this terminal cannot draw one';
  return `its ${process.stdout.isTTY ? 'input' : 'output'} is not a terminal`;
};

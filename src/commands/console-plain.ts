import { textOf } from '../screens/kit/line.ts';
import { alerts } from '../screens/live/attention.ts';
import { refreshStatus } from '../screens/live/status.ts';
import { hostLines, rulesLine } from '../screens/shell/header.ts';
import { runs, tail } from './agent/runs.ts';
import { print } from './output.ts';

const RECENT = 20;

/** The console's header and latest runs as plain lines. With `plain` it then follows; otherwise it ends. */
export const printPlainly = async ({ plain }: { plain?: boolean }): Promise<void> => {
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

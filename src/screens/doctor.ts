import path from 'node:path';
import type { Check, Diagnosis } from '../doctor/check.ts';
import { diagnose } from '../doctor/diagnose.ts';
import { formatTime } from '../platform/time.ts';
import { paragraph, section, stack } from './kit/blocks.ts';
import { fit, type Line, line, muted, type Part, span } from './kit/line.ts';
import type { Lines } from './kit/pager.ts';
import { shellWord } from './kit/shell-word.ts';
import { Browser, type View } from './shell/browser.ts';
import { fillIn } from './shell/form.ts';
import { perform } from './shell/keys.ts';
import { type Notice, redraw } from './shell/store.ts';

const LOOKS = {
  ok: ['✓', 'good'],
  note: ['·', 'muted'],
  warning: ['!', 'warning'],
  fault: ['×', 'bad'],
} as const;

let checks: Check[] = [];
let diagnosis: Diagnosis | undefined;
let running: AbortController | undefined;

const idOf = (check: Check): string => String(checks.indexOf(check));

const examine = async (): Promise<void> => {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  [checks, diagnosis] = [[], undefined];
  const onCheck = (check: Check): void => {
    if (!signal.aborted) checks = [...checks, check];
    redraw();
  };
  const found = await diagnose({ client: 'console', signal, onCheck });
  if (signal.aborted) return;
  diagnosis = found;
  if (found.first) await view.reveal(idOf(found.first));
};

const row = ({ state, link, summary }: Check): Line => {
  const [mark, style] = LOOKS[state];
  return line(fit(span(`${mark} ${state}`, style), 10), fit(muted(link), 8), summary);
};

const note = (): Part => {
  if (!diagnosis) return span('checking…', 'wait');
  return diagnosis.first
    ? span(`first broken link: ${diagnosis.first.link}`, 'alarm')
    : span('no link is broken', 'good');
};

const describe = ({ state, summary, detail = '', fix = '' }: Check): Lines =>
  stack(paragraph(summary, state === 'fault' ? 'alarm' : 'strong'), paragraph(detail), section('Fix', paragraph(fix)));

const saveBundle = async (): Promise<Notice | undefined> => {
  const value = path.resolve(`pyrevit-tui-support-${formatTime(Date.now()).replace(/\D/g, '')}.zip`);
  const fields = [{ name: 'File', value, hint: 'It holds no scripts, model data or user names.' }];
  const { writeBundle } = await import('../doctor/bundle.ts');
  const bundle = await fillIn({
    title: 'Write a support bundle',
    submit: 'write it',
    fields,
    read: ({ File: file = '' }) => diagnosis && writeBundle(file.trim(), diagnosis, {}),
  });
  return bundle && { text: `Wrote ${bundle.file}`, cli: `doctor --bundle=${shellWord(bundle.file)}` };
};

export const view: View = new Browser<Check>({
  title: 'Doctor',
  enter: () => {
    void perform(examine);
    return (): void => running?.abort();
  },
  items: () => checks,
  idOf,
  row,
  note,
  tabs: [{ name: 'Check', load: describe }],
  cli: () => 'doctor',
  empty: () => paragraph('Checking each link between an agent and Revit…', 'muted'),
  keys: [
    { keys: ['r'], label: 'check again', help: 'Check every link again', cli: 'doctor', run: examine },
    {
      keys: ['b'],
      label: 'support bundle',
      help: 'Write a support bundle',
      cli: 'doctor --bundle=ZIP',
      when: () => diagnosis !== undefined,
      run: saveBundle,
    },
  ],
});

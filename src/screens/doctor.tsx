import path from 'node:path';
import type { ReactNode } from 'react';
import type { Check, Diagnosis } from '../doctor/check.ts';
import { diagnose } from '../doctor/diagnose.ts';
import { formatTime } from '../platform/time.ts';
import { Paragraph, Section, Stack } from './components/document.tsx';
import { Browser, type View } from './shell/browser.tsx';
import { fillIn } from './shell/form.tsx';
import { perform } from './shell/keys.ts';
import { type Notice, redraw } from './shell/store.ts';
import { shellWord } from './text/shell-word.ts';
import { muted, toned, type Words } from './text/words.ts';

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

const note = (): Words => {
  if (!diagnosis) return toned('checking…', 'wait');
  return diagnosis.first
    ? toned(`first broken link: ${diagnosis.first.link}`, 'alarm')
    : toned('no link is broken', 'good');
};

const describe = ({ state, summary, detail, fix }: Check): ReactNode => (
  <Stack>
    <Paragraph tone={state === 'fault' ? 'alarm' : 'strong'}>{summary}</Paragraph>
    <Paragraph>{detail}</Paragraph>
    <Section title="Fix">{fix && <Paragraph>{fix}</Paragraph>}</Section>
  </Stack>
);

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
  columns: () => [
    { width: 9, cell: ({ state }) => toned(`${LOOKS[state][0]} ${state}`, LOOKS[state][1]) },
    { width: 7, cell: ({ link }) => muted(link) },
    { cell: ({ summary }) => summary },
  ],
  note,
  tabs: [{ name: 'Check', load: describe }],
  cli: () => 'doctor',
  empty: () => 'Checking each link between an agent and Revit…',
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

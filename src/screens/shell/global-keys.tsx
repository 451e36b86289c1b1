import type { ReactNode } from 'react';
import { isPaused, pause, resume } from '../../requests/pause.ts';
import { Each, Paragraph, Section, Stack } from '../components/document.tsx';
import { reviewApprovals } from '../live/approvals.ts';
import { dismissAlerts, firstAlert } from '../live/attention.ts';
import { refreshStatus, status } from '../live/status.ts';
import { muted, toned, type Words } from '../text/words.ts';
import { choose, confirm } from './dialog.tsx';
import { PAUSE_KEY } from './input.ts';
import { type Binding, type Key, type KeyGroup, nameOfKeys } from './keys.ts';
import { goToRun, navigation, show } from './navigation.ts';
import { type Notice, update } from './store.ts';

export const globalKeys = (): Binding[] => [
  {
    keys: navigation.screens.map((_, index) => String(index + 1)),
    help: 'Go to a screen',
    moves: true,
    run: (key) => show(navigation.screens[Number(key) - 1]?.name ?? ''),
  },
  {
    keys: ['a'],
    help: 'Answer what waits for you, or go to the run that needs you',
    cli: 'approvals',
    run: attend,
  },
  {
    keys: ['p'],
    label: status.isPaused ? 'resume' : 'pause',
    help: 'Pause every agent, or resume',
    cli: 'agent pause',
    run: () => setPaused(!isPaused()),
  },
  {
    keys: [PAUSE_KEY],
    help: 'Pause, also while typing',
    cli: 'agent pause',
    run: () => setPaused(true),
  },
  { keys: ['L'], help: 'Lock the workstation, or unlock it after a question', cli: 'lock', run: toggleLock },
  { keys: ['escape'], help: 'Go back, clear the filter, or dismiss every alert', run: dismissAlerts },
  { keys: ['ctrl+l'], help: 'Draw the window afresh', moves: true, run: () => void process.stdout.emit('resize') },
  { keys: ['?'], label: 'help', help: 'Show the keys', moves: true, run: showHelp },
  { keys: ['q', 'ctrl+c'], label: 'quit', help: 'Quit. Agents go on working', run: () => update({ exit: 'quit' }) },
];

export const globalKeyGroup = (): KeyGroup => ({ title: 'Everywhere', keys: globalKeys() });

const attend = async (): Promise<Notice | undefined> => {
  const runId = firstAlert()?.runId;
  if (status.approvals.length > 0) reviewApprovals();
  else if (runId) {
    await goToRun(runId, 'Summary');
    const entry = status.open.get(runId);
    if (entry?.waiting === 'keep_discard') await (await import('../runs/changes.tsx')).showChanges(entry);
  } else return { text: 'Nothing waits for an answer here.', tone: 'muted' };
  return undefined;
};

const setPaused = async (shouldPause: boolean): Promise<Notice> => {
  if (!shouldPause) resume();
  else if (!isPaused()) pause();
  await refreshStatus();
  return shouldPause
    ? { text: 'Paused. A run that has started will finish.' }
    : { text: 'Resumed.', cli: 'agent resume' };
};

const toggleLock = async (): Promise<Notice | undefined> => {
  const { assertLiftable, policyInForce, unlockWorkstation } = await import('../../settings/in-force.ts');
  const wasLocked = policyInForce().locked;
  if (wasLocked) {
    assertLiftable('locked');
    const body = 'Agents will be able to run scripts on this workstation again.';
    if (!(await confirm('Unlock the workstation?', body, 'Unlock'))) return undefined;
    unlockWorkstation();
  } else (await import('../../settings/lock.ts')).lockWorkstation();
  await refreshStatus();
  return wasLocked ? { text: 'Unlocked.', cli: 'unlock' } : { text: 'Locked: no new script will start. L unlocks.' };
};

const showHelp = (): Promise<unknown> => {
  const groups = [...(navigation.view?.keyGroups() ?? []), globalKeyGroup()];
  const body = (
    <Stack>
      {navigation.view?.legend()}
      {groups.map((group) => (
        <KeyList key={group.title} {...group} />
      ))}
      <Paragraph tone="muted">
        $ gives the pyrevit-tui command that does the same. Paste a request id to go to its run.
      </Paragraph>
    </Stack>
  );
  return choose({ title: 'Keys', body, choices: [], leave: 'close' });
};

const KeyList = ({ title, keys }: KeyGroup): ReactNode => {
  const namesOf = (key: Key): string => nameOfKeys(key).join(' ');
  const width = Math.max(...keys.map((key) => namesOf(key).length)) + 2;
  const line = (key: Key): Words => [
    toned(namesOf(key).padEnd(width), 'strong'),
    key.help,
    key.cli && muted(`  $ ${key.cli}`),
  ];
  return (
    <Section title={title}>
      <Each items={keys} line={line} hang={width} />
    </Section>
  );
};

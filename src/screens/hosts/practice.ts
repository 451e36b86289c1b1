import type { Host } from '../../pipe/instances.ts';
import { type PracticeProcess, startPracticeProcess } from '../../pipe/practice-process.ts';
import { isAlive } from '../../platform/processes.ts';
import { refreshStatus } from '../live/status.ts';
import { confirm } from '../shell/dialog.tsx';
import { type Notice, notify } from '../shell/store.ts';

const ours = new Map<number, PracticeProcess>();
let isStarting = false;

export const startPractice = async (): Promise<string | undefined> => {
  notify({ text: 'Starting the practice host…', tone: 'wait', cli: 'practice' });
  if (isStarting) return undefined;
  isStarting = true;
  try {
    const started = await startPracticeProcess();
    ours.set(started.pid, started);
    void started.ended.then(() => ours.delete(started.pid));
  } finally {
    isStarting = false;
  }
  await refreshStatus();
  return 'The practice host runs until you quit. Agents reach it as revit "practice".';
};

export const stopPractice = async ({ pid, tag }: Host): Promise<Notice | undefined> => {
  const body = 'What was changed in its model is lost. Its run records stay.';
  if (!(await confirm('Stop the practice host?', body, 'Stop it'))) return undefined;
  const started = ours.get(pid);
  if (started) await started.stop();
  else if (isAlive(tag)) process.kill(pid);
  await refreshStatus();
  return { text: started ? 'The practice host has stopped.' : 'The practice host was told to stop.' };
};

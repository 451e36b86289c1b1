import type { Host } from '../../pipe/instances.ts';
import { type PracticeProcess, startPracticeProcess } from '../../pipe/practice-process.ts';
import { Failure } from '../../platform/errors.ts';
import { paragraph } from '../kit/blocks.ts';
import { refreshStatus } from '../live/status.ts';
import { confirm } from '../shell/dialog.ts';
import { type Notice, notify } from '../shell/store.ts';

const ours = new Map<number, PracticeProcess>();
let isStarting = false;

export const startPractice = async (): Promise<string | undefined> => {
  notify({ text: 'Starting the practice host…', style: 'wait', cli: 'practice' });
  if (isStarting) return undefined;
  isStarting = true;
  try {
    const started = await startPracticeProcess();
    ours.set(started.pid, started);
  } finally {
    isStarting = false;
  }
  await refreshStatus();
  return 'The practice host runs until you quit. Agents reach it as revit "practice".';
};

export const stopPractice = async ({ pid }: Host): Promise<Notice | undefined> => {
  const started = ours.get(pid);
  if (!started) throw new Failure('not_ours', 'This console did not start it. Stop it where it was started.');
  const body = paragraph('What was changed in its model is lost. Its run records stay.');
  if (!(await confirm('Stop the practice host?', body, 'Stop it'))) return undefined;
  await started.stop();
  await refreshStatus();
  return { text: 'The practice host has stopped.' };
};

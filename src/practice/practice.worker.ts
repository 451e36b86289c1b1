import { parentPort, workerData } from 'node:worker_threads';
import { asFailure } from '../platform/errors.ts';
import type { WorkerCall, WorkerMessage } from './server/session-thread.ts';
import { Session } from './session.ts';

const post = (message: WorkerMessage): void => parentPort?.postMessage(message);

const session = new Session(workerData, (progress) => post({ progress }));

parentPort?.on('message', async ({ method, given }: WorkerCall) => {
  try {
    post({ value: await Reflect.apply(session[method], session, given) });
  } catch (error) {
    const { type, message, details } = asFailure(error);
    post({ failure: { type, message, details } });
  }
});

// What a crashed Python leaves behind must not take the models with it.
process.on('unhandledRejection', () => {});

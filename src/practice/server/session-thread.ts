import { Worker } from 'node:worker_threads';
import { Failure, type FailureDetails } from '../../platform/errors.ts';
import { workerPath } from '../../platform/paths.ts';
import type { Rehearsal } from '../options.ts';
import type { Progress, Session } from '../session.ts';

export type WorkerCall = { method: keyof Session; given: unknown[] };

export type WorkerMessage<T = unknown> =
  { value: T } | { failure: { type: string; message: string; details: FailureDetails } } | { progress: Progress };

/** Calls a method of the session. The queue sees to it that calls never overlap. */
export type CallSession = <M extends keyof Session>(
  method: M,
  ...given: Parameters<Session[M]>
) => Promise<Awaited<ReturnType<Session[M]>>>;

/** Scripts block their thread, so they get their own, and the pipe can still answer `ping` and `revit_busy`. */
export const startSessionThread = (
  rehearsal: Rehearsal,
  onProgress: (progress: Progress) => void,
  onCrash: (error: Error) => void,
): CallSession => {
  let cause = new Error("The practice host's model thread ended");
  const worker = new Worker(workerPath('practice'), { workerData: rehearsal })
    .on('error', (error) => {
      cause = error;
    })
    .on('exit', () => onCrash(cause));
  return <M extends keyof Session>(method: M, ...given: Parameters<Session[M]>) =>
    new Promise<Awaited<ReturnType<Session[M]>>>((resolve, reject) => {
      const listen = (message: WorkerMessage<Awaited<ReturnType<Session[M]>>>): void => {
        if ('progress' in message) {
          onProgress(message.progress);
          return;
        }
        worker.off('message', listen);
        if ('value' in message) resolve(message.value);
        else reject(new Failure(message.failure.type, message.failure.message, message.failure.details));
      };
      worker.on('message', listen).postMessage({ method, given } satisfies WorkerCall);
    });
};

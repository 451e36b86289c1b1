import { Refusal, revit } from './state.mjs';

const waiting = [];
let working = false;

/** Runs `work` once Revit is idle, one request at a time. One that cannot start in time is dropped for good. */
export const onMainThread = (startTimeoutS, work) =>
  new Promise((resolve, reject) => {
    const start = () => {
      clearTimeout(timer);
      return work().then(resolve, reject);
    };
    const giveUp = () => {
      waiting.splice(waiting.indexOf(start), 1);
      reject(new Refusal('revit_busy', busyMessage()));
    };
    const timer = setTimeout(giveUp, Math.min(startTimeoutS * 1000, revit.busyAfterMs));
    waiting.push(start);
    goIdle();
  });

export const goIdle = async () => {
  if (working) return;
  working = true;
  while (!revit.dialog && waiting.length > 0) await waiting.shift()();
  working = false;
};

export const busyMessage = () =>
  [
    'Revit stayed busy, so the request was discarded.',
    revit.dialog && `Open Revit windows: '${revit.dialog}'.`,
    working && 'An earlier agent request is still running.',
  ]
    .filter(Boolean)
    .join(' ');

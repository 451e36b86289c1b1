import { setTimeout as sleep } from 'node:timers/promises';
import { isObject, parse } from './json.mjs';
import { note } from './state.mjs';

const once = [];
const standing = [];
let randomFault = () => ({});

export const steering = {
  next: (directives) => void once.push(...directives),
  always: (directive) => void standing.push(directive),
  faults: (mix) => {
    randomFault = mix ? seededFaults(mix) : () => ({});
  },
  resume: async ({ at, choice }) => {
    while (!stopped.has(at)) await sleep(5);
    stopped.get(at)(choice);
    stopped.delete(at);
  },
};

/** Later sources win: the fault mix, standing rules, the request's own directive, then a queued one. */
export const directiveFor = ({ method, params }, line) => {
  const applies = (directive) => (directive.method ?? 'run') === method && line.includes(directive.matching ?? '');
  const index = once.findIndex(applies);
  const comment = /^\s*# host: (.+)$/m.exec(params.script)?.[1];
  return Object.assign(
    method === 'run' ? randomFault() : {},
    ...standing.filter(applies),
    comment && parse(comment),
    isObject(params.inputs?.host) && params.inputs.host,
    index >= 0 && once.splice(index, 1)[0],
  );
};

/** Marks a stage of a request's life, where its directive may break the connection or the process. */
export const reach = (stage, { directive: { drop, die }, connection }) => {
  if (drop === stage) connection.destroy();
  if ((die === true ? 'after_start' : die) === stage) process.kill(process.pid, 'SIGKILL');
};

const stopped = new Map();

/** Stops until the test resumes this point, or `interruption` settles. */
export const stopAt = (at, request, interruption) => {
  note(at === 'prompt' ? 'prompt' : 'held', request);
  const resumed = new Promise((resolve) => stopped.set(at, resolve));
  return interruption ? Promise.race([resumed, interruption]).finally(() => stopped.delete(at)) : resumed;
};

const everyDropStage = ['before_start', 'queued', 'after_start', 'after_commit', 'after_record'];

const seededFaults = ({ seed, drop = 0, cut_reply = 0, busy = 0, stages = everyDropStage, max_delay_ms = 0 }) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return () => {
    const [delay, stage, roll] = [random(), random(), random()];
    const pace = { delay_ms: Math.round(delay * max_delay_ms) };
    if (roll < drop) return { ...pace, drop: stages[Math.floor(stage * stages.length)] };
    if (roll < drop + cut_reply) return { ...pace, cut_reply: true };
    return roll < drop + cut_reply + busy ? { refuse: 'revit_busy' } : pace;
  };
};

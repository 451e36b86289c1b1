// The Revit side of the fault test: a host that loses replies and crashes, and a user who switches between namesakes.
import { writeFileSync } from 'node:fs';
import { startScriptedHost } from '../../support/scripted-host.ts';

export const MODELS = ['D:\\Block A\\Arch.rvt', 'D:\\Block B\\Arch.rvt'];

export const seededRandom = (seed: number) => {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
};

export const numberOf = ({ script }) => Number(script.match(/change = (\d+)/)?.[1]);

/** `ownPids`: this is the first process of a pid namespace, so it can choose its next child's pid. */
export const openOffice = async (sandbox, { generation, seed, ownPids }) => {
  const random = seededRandom(seed);
  const counts = { restarts: 0, samePid: 0, switches: 0 };
  const past = [];
  let active = MODELS[0];

  const start = async () => {
    // In either order, so that a key from before a restart names the other model.
    const paths = random() < 0.5 ? MODELS : MODELS.toReversed();
    const documents = paths.map((path) => ({ title: 'Arch', path }));
    const started = await startScriptedHost(sandbox, { generation, documents, active });
    await started.faults({
      seed: Math.floor(random() * 1e9),
      drop: 0.06,
      cut_reply: 0.03,
      busy: 0.08,
      max_delay_ms: 6,
    });
    return started;
  };
  let host = await start();
  let ready = Promise.resolve();
  const runsOf = (each) => each.events().filter(({ event }) => event === 'started' || event === 'committed');

  const restart = async () => {
    const { pid } = host;
    await host.kill();
    past.push(...runsOf(host));
    if (ownPids) writeFileSync('/proc/sys/kernel/ns_last_pid', String(pid - 1));
    host = await start();
    counts.restarts++;
    if (host.pid === pid) counts.samePid++;
  };

  return {
    counts,
    ready: () => ready,
    crash: () => {
      ready = ready.then(restart);
    },
    activate: (path: string) => {
      if (path !== active) counts.switches++;
      active = path;
      return host.set({ active }).catch(() => {});
    },
    /** Every run that began or was committed, by the hosts' own account. */
    ledger: async () => {
      for (let seen = null; seen !== ready; await seen) seen = ready;
      return [...past, ...runsOf(host)];
    },
  };
};

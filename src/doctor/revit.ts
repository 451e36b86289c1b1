import path from 'node:path';
import { describeHost, type Host, type Registration } from '../pipe/instances.ts';
import { practiceAgentFolder } from '../platform/paths.ts';
import { type Check, fault, note, ok, warning } from './check.ts';
import { revitProcesses } from './revit-processes.ts';

const RELOAD = 'Reload pyRevit (pyRevit tab, Reload), or restart Revit, not as administrator.';

/** `hosts` are those that the selector fits. With one of them up, what else lies about breaks nothing. */
export const checkRevit = (registrations: Registration[], hosts: Host[], selector: string): Check[] => {
  const live = registrations.flatMap((each) => (each.state === 'live' ? each.host : []));
  const dead = registrations.flatMap((each) =>
    each.state === 'live' || each.file.startsWith(practiceAgentFolder()) ? [] : each,
  );
  if (selector === 'practice') return hosts.length > 0 ? running(hosts) : [noPractice()];

  const known = [
    ...live.map(({ pid }) => pid),
    ...dead.filter(({ state }) => state === 'no_pipe').map(({ file }) => pidOf(file)),
  ];
  const hostless = revitProcesses().filter((pid) => !known.includes(pid));
  const found = [
    ...hostless.map((pid) =>
      fault('revit', 'not_reloaded', `Revit (pid ${pid}) is running, but has not started the agent host.`, {
        fix: RELOAD,
        pid,
      }),
    ),
    ...dead.map(({ file, state, reason }) =>
      state === 'no_pipe'
        ? noPipe(pidOf(file))
        : fault('revit', 'stale_instance', `${file} is left over from a Revit that did not close cleanly: ${reason}.`, {
            fix: 'Start Revit, and open a model.',
          }),
    ),
  ];
  if (hosts.length > 0) return [...running(hosts), ...found.map(asAside)];
  const others = live.filter((host) => !host.practice);
  if (others.length > 0) {
    const fix = `Start that Revit, or choose from: ${others.map(describeHost).join(', ')}.`;
    return [fault('revit', 'no_such_revit', `No host matches "${selector}".`, { fix }), ...found.map(asAside)];
  }
  const closed = fault('revit', 'revit_closed', 'Revit is not running.', { fix: 'Start Revit, and open a model.' });
  const practice = note('revit', 'practice_running', 'The practice host is running. Check it with --revit=practice.');
  return [...(found.length > 0 ? found : [closed]), ...(live.length > 0 ? [practice] : [])];
};

export const noPipe = (pid: number): Check =>
  fault('pipe', 'no_pipe', `Revit (pid ${pid}) registered a host, but its pipe is not there.`, {
    fix: 'Restart Revit.',
    pid,
  });

const running = (hosts: Host[]): Check[] => [
  ...hosts.map((host) => ok('revit', 'host_running', `The host is up: ${describeHost(host)}.`, { pid: host.pid })),
  ...(hosts.length > 1
    ? [note('revit', 'several_hosts', 'Several hosts are running, so an agent must name one by year or pid.')]
    : []),
];

const asAside = (check: Check): Check =>
  check.code === 'stale_instance'
    ? note(check.link, check.code, check.summary)
    : warning(check.link, check.code, check.summary, { fix: check.fix, pid: check.pid });

const noPractice = (): Check =>
  fault('revit', 'practice_closed', 'The practice host is not running.', { fix: 'Run pyrevit-tui practice' });

const pidOf = (instanceFile: string): number => Number(path.parse(instanceFile).name);

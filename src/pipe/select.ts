import { Failure } from '../platform/errors.ts';
import { isWindows } from '../platform/paths.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../platform/shells.ts';
import { describeHost, type Host } from './instances.ts';

/** The one host that `selector` names: a pid, a Revit year or `practice`. With none, the only Revit. Never a guess. */
export const selectHost = (hosts: Host[], selector: string = ''): Host => {
  const wanted = selector.trim().toLowerCase();
  const [host, ...others] = matchHosts(hosts, wanted);
  if (!host) throw noHost(hosts, wanted);
  if (others.length > 0) throw ambiguousHost([host, ...others]);
  return host;
};

/** Every host that `selector` fits. The practice host counts only when it is named. */
export const matchHosts = (hosts: Host[], selector: string): Host[] => {
  const wanted = selector.trim().toLowerCase();
  if (!wanted) return hosts.filter((host) => !host.practice);
  if (!/^(\d+|practice)$/.test(wanted)) {
    throw new Failure(
      'invalid_params',
      `revit must be a year such as 2025, a process id or "practice", not "${selector}".`,
    );
  }
  const byPid = hosts.filter((host) => String(host.pid) === wanted);
  return byPid.length > 0 ? byPid : hosts.filter((host) => host.version === wanted);
};

export const ambiguousHost = (hosts: Host[]): Failure =>
  new Failure(
    'ambiguous_revit',
    `Several hosts are running: ${hosts.map(describeHost).join(', ')}. Name one by year or pid (revit, or --revit).`,
    { outcome: 'not_sent', instances: hosts.map(({ pid, version }) => ({ pid, revit_version: version })) },
  );

const noHost = (hosts: Host[], wanted: string): Failure => {
  const failure = (message: string): Failure => new Failure('no_revit', message, { outcome: 'not_sent' });
  if (wanted === 'practice')
    return failure('The practice host is not running, or is still loading. Start it with: pyrevit-tui practice');
  if (wanted && hosts.length > 0) {
    return failure(`No host matches "${wanted}". Choose from: ${hosts.map(describeHost).join(', ')}.`);
  }
  const practice = hosts.length > 0 ? ' The practice host is running, but is used only when revit is "practice".' : '';
  if (isWsl()) return failure(`${WSL_CAUSE} ${WSL_FIX}${practice}`);
  const step = isWindows
    ? 'Start Revit, or run: pyrevit-tui doctor.'
    : 'Revit runs on Windows only: here, rehearse with pyrevit-tui practice.';
  return failure(`No Revit with pyRevit's agent host is running. ${step}${practice}`);
};

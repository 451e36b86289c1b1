import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { isWindows } from '../platform/paths.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../platform/shells.ts';
import { describeHost, type Host } from './instances.ts';

/** The one host that `selector` names: a pid, a Revit year, a clone or `practice`. With none, the only Revit. Never a guess. */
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
  // A bare number is never a clone, which is why `clone:` exists.
  if (!/^(\d+|practice)$/.test(wanted)) return hosts.filter((host) => runsClone(host, wanted.replace(/^clone:/, '')));
  const byPid = hosts.filter((host) => String(host.pid) === wanted);
  return byPid.length > 0 ? byPid : hosts.filter((host) => host.version === wanted);
};

export const ambiguousHost = (hosts: Host[]): Failure =>
  new Failure(
    'ambiguous_revit',
    `Several hosts are running: ${listHosts(hosts)}. Name one by year or pid (revit, or --revit).`,
    { outcome: 'not_sent', instances: hosts.map(({ pid, version }) => ({ pid, revit_version: version })) },
  );

const runsClone = ({ instance: { clone, clone_path } }: Host, wanted: string): boolean =>
  clone?.toLowerCase() === wanted || (clone_path !== undefined && plainPath(clone_path) === plainPath(wanted));

const plainPath = (folder: string): string => path.win32.join(folder, 'x').toLowerCase();

/** Clones are named only where they tell hosts apart. */
const listHosts = (hosts: Host[]): string => {
  const hasSeveral = new Set(hosts.flatMap(({ instance }) => instance.clone ?? [])).size > 1;
  const cloneOf = ({ instance: { clone } }: Host): string => (hasSeveral && clone ? ` on the clone ${clone}` : '');
  return hosts.map((host) => describeHost(host) + cloneOf(host)).join(', ');
};

const noHost = (hosts: Host[], wanted: string): Failure => {
  const failure = (message: string): Failure => new Failure('no_revit', message, { outcome: 'not_sent' });
  if (wanted === 'practice')
    return failure('The practice host is not running, or is still loading. Start it with: pyrevit-tui practice');
  if (wanted && hosts.length > 0) {
    return failure(`No host matches "${wanted}". Choose from: ${listHosts(hosts)}.`);
  }
  const practice = hosts.length > 0 ? ' The practice host is running, but is used only when revit is "practice".' : '';
  if (isWsl()) return failure(`${WSL_CAUSE} ${WSL_FIX}${practice}`);
  const step = isWindows
    ? 'Start Revit, or run: pyrevit-tui doctor.'
    : 'Revit runs on Windows only: here, rehearse with pyrevit-tui practice.';
  return failure(`No Revit with pyRevit's agent host is running. ${step}${practice}`);
};

import { discoverHosts, type Host, isLater } from '../pipe/instances.ts';
import { matchHosts } from '../pipe/select.ts';
import type { CloneHint } from '../settings/clone.ts';

/**
 * Which clone the Revit that `selector` names has loaded. Only files are read, so a busy or closed Revit stops nothing,
 * and among several the newest serves: no model is at stake.
 */
export const loadedClone = async (selector: string = ''): Promise<CloneHint> => {
  const [host] = matchHosts(await discoverHosts(), selector);
  return host ? cloneOf(host) : { year: selector };
};

export const cloneOf = ({ instance, version }: Pick<Host, 'instance' | 'version'>): CloneHint => ({
  clonePath: instance.clone_path,
  year: version,
  configRoot: typeof instance.config_root === 'string' ? instance.config_root : undefined,
  perLaunch: instance.per_launch === true,
  predatesPins: !isLater(instance),
});

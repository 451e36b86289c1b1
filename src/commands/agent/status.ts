import { cloneOf } from '../../knowledge/loaded-clone.ts';
import { describeHost } from '../../pipe/instances.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../../platform/shells.ts';
import { type HostStatus, hostStatuses } from '../../requests/host-status.ts';
import { isPaused } from '../../requests/pause.ts';
import { pruneIfDue } from '../../requests/prune.ts';
import { describePins, readAgentConfig } from '../../settings/agent-config.ts';
import { policyLabels } from '../../settings/in-force.ts';
import { print, printJson } from '../output.ts';

export const status = async ({ json }: { json?: boolean }): Promise<void> => {
  pruneIfDue();
  const hosts = await hostStatuses({ client: 'cli', tool: 'list_revit_instances' });
  const restrictions = policyLabels();
  if (json) return printJson(hosts.map((host) => ({ ...host, paused: isPaused(), restrictions })));

  const [first] = hosts.filter((host) => !host.practice);
  const config = readAgentConfig(first && cloneOf({ instance: first, version: first.revit_version }));
  const { enabled, policy, engine, user_skills, unreadable } = { ...config, ...(!config.readsPins && config.unpinned) };
  const problems = [...config.problems, describePins(config) ?? []].flat();
  const onOrOff = (isOn: boolean): string => (isOn ? 'enabled' : 'disabled');
  const settings = `Agent host: ${onOrOff(enabled)}. Policy: ${policy}. Default engine: ${engine}. User skills: ${onOrOff(user_skills)}.`;
  for (const line of unreadable ? problems : [settings, ...problems]) print(line);
  if (restrictions.length > 0) print(`In force for our clients: ${restrictions.join(', ')}.`);
  if (isPaused()) print('Agents are PAUSED. Release them with: pyrevit-tui agent resume');
  for (const host of hosts) print(describe(host));
  if (!first && isWsl()) print(`${WSL_CAUSE} ${WSL_FIX}`);
  else if (!first) print("No Revit with pyRevit's agent host is running. To find out why, run: pyrevit-tui doctor");
};

const describe = (host: HostStatus): string => {
  const name = describeHost({ pid: host.pid, version: host.revit_version, practice: host.practice === true });
  const facts = [
    host.problem
      ? `not asked. ${host.problem}`
      : host.busy
        ? 'busy'
        : host.responding
          ? 'responding'
          : `not responding (${host.error})`,
    host.queue &&
      `${host.queue[0]} (process ${host.turn_pid}) has the turn${host.queue.length > 1 ? `, ${host.queue.length - 1} waiting` : ''}`,
    host.revit_build && `build ${host.revit_build}`,
    host.session && `session ${host.session}`,
    host.document && `last seen in "${host.document}"`,
  ];
  return `${name.replace(/^the p/, 'P')}: ${facts.filter(Boolean).join('; ')}`;
};

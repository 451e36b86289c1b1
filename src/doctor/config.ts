import { type AgentConfig, describePins, otherConfigs } from '../settings/agent-config.ts';
import { type AgentKey, decodeSetting, isLooser } from '../settings/agent-settings.ts';
import { readSection } from '../settings/places.ts';
import { type Check, fault, note, ok, warning } from './check.ts';

const KEYS: AgentKey[] = ['enabled', 'policy', 'engine', 'user_skills', 'tab_highlight'];

export const checkConfig = (config: AgentConfig): Check[] => {
  const { file, problems, unreadable } = config;
  if (unreadable) {
    const summary = `${unreadable.file} cannot be read, so pyRevit's agent settings are not known.`;
    return [fault('config', 'config_unreadable', summary, { fix: unreadable.message })];
  }
  const fix = 'Mend that file, or set the value again, as in: pyrevit-tui configs agent policy ask';
  return [
    ok('config', `config_${file.source}`, `pyRevit reads ${file.path}: ${file.why}.`),
    ...checkPins(config),
    ...problems.map((problem) => warning('config', 'config_ignored', problem, { fix })),
    ...checkOverride(config),
    ...otherConfigs(file.path).map(({ year, file: other }) =>
      note('config', 'config_by_year', `Revit ${year} reads ${other} instead. Check it with --revit=${year}.`),
    ),
  ];
};

export const checkEnabled = (
  { enabled, pins, pinsFile, file, unreadable }: AgentConfig,
  hostRuns: boolean,
): Check[] => {
  if (unreadable) return [];
  if (enabled) return [ok('host', 'host_enabled', 'The agent host is switched on.')];
  const managedIn = 'enabled' in pins ? pinsFile : file.source === 'locked' && file.path;
  const fix = managedIn
    ? `Ask an administrator to switch it on in ${managedIn}`
    : 'Run pyrevit-tui configs agent enable';
  return hostRuns
    ? [
        warning('host', 'host_disabled', 'The agent host is switched off, so it will not start with Revit again.', {
          fix,
        }),
      ]
    : [fault('host', 'host_disabled', 'The agent host is switched off.', { fix })];
};

const checkPins = (config: AgentConfig): Check[] => {
  const summary = describePins(config);
  if (!summary) return [];
  if (config.readsPins) return [ok('config', 'config_pinned', summary)];
  const fix =
    "Have an administrator set max_policy in pyrevit-tui's office policy, or make the machine config read-only.";
  return [warning('config', config.readsPins === false ? 'pins_ignored' : 'pins_unconfirmed', summary, { fix })];
};

/** An office may well be stricter than the user. It is a fault when the host is off, or less guarded than they chose. */
const checkOverride = (config: AgentConfig): Check[] => {
  const { path, source, overrides } = config.file;
  const own = readSection(overrides, 'agent').values;
  const lost = KEYS.flatMap((key) => {
    const [wanted, inForce] = [decodeSetting(key, own.get(key) ?? ''), config[key]];
    return wanted === undefined || inForce === undefined || wanted === inForce ? [] : { key, wanted, inForce };
  });
  if (lost.length === 0) return [];
  const isBroken = lost.some(({ key, wanted, inForce }) =>
    key === 'enabled' ? wanted : isLooser(key, inForce, wanted),
  );
  const values = lost.map(({ key, wanted, inForce }) => `${key} is ${inForce}, not ${wanted}`).join('; ');
  const fixes: Partial<Record<typeof source, string>> = {
    clone: 'Set the value again with pyrevit-tui configs agent, which changes the file in force.',
    session: 'Restart Revit in the usual way, or set the value again with pyrevit-tui configs agent.',
    elevated: 'Run this again from a prompt that is not elevated, as Revit is not.',
  };
  const fix = fixes[source] ?? `Ask an administrator to change ${path}`;
  return [
    (isBroken ? fault : warning)('config', 'config_overridden', `${path} overrides ${overrides}: ${values}.`, { fix }),
  ];
};

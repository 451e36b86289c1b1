import { Failure } from '../../platform/errors.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../../platform/shells.ts';
import {
  type AgentConfig,
  describePins,
  otherConfigs,
  readAgentConfig,
  refuseIfUnreadable,
} from '../../settings/agent-config.ts';
import { AGENT_RULES, type AgentKey, type AgentValue } from '../../settings/agent-settings.ts';
import { planAgentChange } from '../../settings/change-agent-config.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { policyInForce } from '../../settings/in-force.ts';
import { readSwitch } from '../../settings/switch.ts';
import { type ConfigsOptions, needYes, type Report, report } from './report.ts';
import { whichRevit } from './which-revit.ts';

/** The first four are pyRevit's own words, which scripts match. */
const LABELS: Record<AgentKey, string> = {
  enabled: 'Agent host is',
  policy: 'Agent policy:',
  engine: 'Agent default engine:',
  user_skills: 'Agent user skills are',
  tab_highlight: 'Agent tab highlight is',
  reckless: 'Agent reckless mode is',
  session_start: 'Agent session start:',
};

const CAPPED = "The office policy's max_policy still holds, so pyrevit-tui sends no change while this is auto.";

const LATER_KEYS: AgentKey[] = ['reckless', 'session_start'];

export const agentSetting = (key: AgentKey, word: string | undefined, options: ConfigsOptions): Promise<void> =>
  report(options, async () => {
    const hint = await whichRevit(options.revit);
    if (word !== undefined) return change(key, readValue(key, word), hint);
    const config = readAgentConfig(hint);
    refuseIfUnreadable(config);
    const keys = key === 'enabled' ? [key, ...laterKeysIn(config)] : [key];
    return {
      data: asData(config),
      lines: keys.map((each) => describe(each, config[each])),
      notes: origin(config, keys),
    };
  });

export const showAgentSettings = (options: ConfigsOptions): Promise<void> =>
  report(options, async () => {
    const config = readAgentConfig(await whichRevit(options.revit));
    refuseIfUnreadable(config);
    const keys: AgentKey[] = ['enabled', 'policy', 'engine', 'user_skills', 'tab_highlight', ...laterKeysIn(config)];
    return { data: asData(config), lines: [...keys.map((key) => describe(key, config[key])), ...origin(config, keys)] };
  });

const change = async (key: AgentKey, value: AgentValue, hint: CloneHint): Promise<Report> => {
  if (LATER_KEYS.includes(key) && planAgentChange(key, value, hint).loosens)
    await needYes(`Setting ${key} to ${value}`);
  const { changeAgentSetting } = await import('../../requests/loosening.ts');
  const { takesEffect, ...done } = await changeAgentSetting('cli', key, value, hint);
  const config = readAgentConfig(hint);
  const [, userFile] = done.files;
  return {
    data: { ...asData(config), change: { ...done, takes_effect: takesEffect } },
    lines: [
      describe(key, config.unreadable ? value : config[key]),
      done.changed || config.unreadable ? `It takes effect ${takesEffect}.` : 'It was set so already.',
      ...(value === 'auto' && key === 'policy' && policyInForce().max_policy ? [CAPPED] : []),
      ...origin(config, [key]),
      ...(userFile ? [`Also set in ${userFile}, which Revit reads when it is not elevated.`] : []),
    ],
  };
};

const readValue = (key: AgentKey, word: string): AgentValue => {
  const { values, fallback } = AGENT_RULES[key];
  const isSwitch = typeof fallback === 'boolean';
  const value = isSwitch ? readSwitch(word) : values.find((each) => each === word.trim().toLowerCase());
  if (value !== undefined) return value;
  const words = isSwitch ? 'enable, disable' : values.join(', ');
  const others = key === 'enabled' ? ', or a setting: show, policy, engine, skills, tab-highlight' : '';
  throw new Failure('invalid_params', `"${word}" is not understood here. Use one of: ${words}${others}.`);
};

const laterKeysIn = (config: AgentConfig): AgentKey[] => LATER_KEYS.filter((key) => key in config);

const describe = (key: AgentKey, value: AgentValue = AGENT_RULES[key].fallback): string =>
  `${LABELS[key]} ${typeof value === 'string' ? value : value ? 'Enabled' : 'Disabled'}`;

const origin = (config: AgentConfig, keys: AgentKey[]): string[] => [
  `Config file: ${config.file.path} (${config.file.why})`,
  ...(config.file.overrides ? [`It takes the place of ${config.file.overrides}`] : []),
  ...(keys.some((key) => key in config.pins) ? [describePins(config) ?? ''] : []),
  ...otherConfigs(config.file.path).map(
    (other) => `Revit ${other.year} reads ${other.file} instead. For that one, add --revit=${other.year}`,
  ),
  ...config.problems,
  ...(isWsl() ? [`${WSL_CAUSE} ${WSL_FIX}`] : []),
];

const asData = ({ file: { readFrom, ...file }, pinsFile, readsPins, ...rest }: AgentConfig): object => ({
  ...rest,
  file: { ...file, read_from: readFrom },
  pins_file: pinsFile,
  reads_pins: readsPins,
});

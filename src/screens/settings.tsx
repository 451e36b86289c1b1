import type { ReactNode } from 'react';
import { changeAgentSetting } from '../requests/loosening.ts';
import { type AgentConfig, describePins, readAgentConfig } from '../settings/agent-config.ts';
import { AGENT_RULES, type AgentKey, type AgentValue } from '../settings/agent-settings.ts';
import { planAgentChange } from '../settings/change-agent-config.ts';
import { type PolicyInForce, policyInForce, policyLabels } from '../settings/in-force.ts';
import { Bullets, Command, Facts, Paragraph, Section, Stack } from './components/document.tsx';
import { cloneHint, refreshStatus } from './live/status.ts';
import { Browser, type View } from './shell/browser.tsx';
import { confirm } from './shell/dialog.tsx';
import { Rows } from './shell/rows.ts';
import type { Notice } from './shell/store.ts';
import { muted, toned, type Words } from './text/words.ts';

/** `word` is the setting's name on the command line. */
type About = { key: AgentKey; name: string; word: string; help: string };
type Setting = About & { value: AgentValue; config: AgentConfig; policy: PolicyInForce };

const ABOUT: About[] = [
  { key: 'enabled', name: 'Agent access', word: '', help: 'Whether pyRevit lets agents into Revit at all.' },
  {
    key: 'policy',
    name: 'Policy',
    word: 'policy',
    help: 'readonly refuses changes.\nask shows Keep or Discard in Revit for each change.\nauto keeps changes without asking.',
  },
  { key: 'engine', name: 'Engine', word: 'engine', help: 'The Python that runs scripts which name none.' },
  {
    key: 'user_skills',
    name: 'User skills',
    word: 'skills',
    help: "Whether agents read the skills in pyRevit's user folder.",
  },
  {
    key: 'tab_highlight',
    name: 'Tab highlight',
    word: 'tab-highlight',
    help: "Whether Revit colours a document's tab during a run.",
  },
  { key: 'reckless', name: 'Reckless', word: 'reckless', help: 'Whether scripts may run with no timeout.' },
  {
    key: 'session_start',
    name: 'Session start',
    word: 'session-start',
    help: 'Whether a person starts each session in Revit.',
  },
];

const rows = new Rows<Setting>(() => {
  const [config, policy] = [readAgentConfig(cloneHint()), policyInForce()];
  return ABOUT.flatMap((about) => {
    const value = config[about.key];
    return value === undefined ? [] : { ...about, value, config, policy };
  });
});

const valuesOf = ({ key }: About): readonly AgentValue[] => AGENT_RULES[key].values;

const nameOfValue = (value: AgentValue): string => (typeof value === 'string' ? value : value ? 'on' : 'off');

const commandFor = ({ word }: About, value?: AgentValue): string =>
  ['configs agent', word, typeof value === 'boolean' ? (value ? 'enable' : 'disable') : value]
    .filter(Boolean)
    .join(' ');

const choicesOf = (setting: Setting): Words => {
  const { key, value, config } = setting;
  const choices = valuesOf(setting).map((choice) =>
    choice === value ? toned(`[${nameOfValue(choice)}]`, 'heading') : muted(` ${nameOfValue(choice)} `),
  );
  const hold = (key in config.pins && config.readsPins !== false && 'pinned') || (config.file.locked && 'locked');
  return [choices, hold && toned(` ${hold}`, 'warning')];
};

const describe = ({ key, help, config, policy }: Setting): ReactNode => {
  const { file, pins, problems } = config;
  const pinned = key in pins && describePins(config);
  return (
    <Stack>
      <Paragraph>{help}</Paragraph>
      <Paragraph tone="muted">A change takes effect {AGENT_RULES[key].takesEffect}.</Paragraph>
      <Bullets title="Problems" items={[...problems, ...(policy.problem ? [policy.problem] : [])]} tone="bad" />
      <Section title="File in force">
        <Facts
          facts={[
            ['File', file.path],
            ['Why', file.why],
            ['Locked', file.locked && toned('yes: it cannot be changed from here', 'warning')],
            ['Pinned', pinned && toned(pinned, 'warning')],
          ]}
        />
      </Section>
      <Section title="This workstation">
        <Facts
          facts={[
            ['Restrictions', policyLabels(policy).join(', ') || 'none'],
            ['Lock', policy.locked ? (policy.lock_reason ?? 'locked') : muted('L locks it at once')],
            ['Office policy', policy.office_files.join(', ')],
            ['Contact', policy.contact],
          ]}
        />
        <Paragraph tone="muted">These bind the clients of pyrevit-tui, not the Windows account.</Paragraph>
      </Section>
    </Stack>
  );
};

/** The first of `steps` that leads to a value. Values run from the strictest to the loosest. */
const step = async (setting: Setting, ...steps: number[]): Promise<Notice | undefined> => {
  const { key, name, value } = setting;
  const values = valuesOf(setting);
  const to = steps.map((by) => values[values.indexOf(value) + by]).find((found) => found !== undefined);
  if (to === undefined) return undefined;
  const cli = commandFor(setting, to);
  if (planAgentChange(key, to, cloneHint()).loosens) {
    const body = (
      <Stack>
        <Paragraph tone="warning">This lets agents do more.</Paragraph>
        <Paragraph>{setting.help}</Paragraph>
        <Command>{cli}</Command>
      </Stack>
    );
    if (!(await confirm(`${name}: ${nameOfValue(value)} → ${nameOfValue(to)}?`, body, 'Change it'))) return undefined;
  }
  const { takesEffect } = await changeAgentSetting('console', key, to, cloneHint());
  rows.refresh();
  await refreshStatus();
  return { text: `${name} is now ${nameOfValue(to)}. It takes effect ${takesEffect}.`, cli };
};

const cli = 'configs agent';

export const view: View = new Browser<Setting>({
  title: 'Settings',
  enter: () => rows.poll(),
  items: () => rows.items,
  idOf: ({ key }) => key,
  columns: () => [{ width: 14, cell: ({ name }) => name }, { cell: choicesOf }],
  tabs: [{ name: 'About', load: describe }],
  cli: (setting) => commandFor(setting),
  empty: () => rows.explainNone(),
  actions: [
    {
      keys: ['left', 'h'],
      label: 'previous',
      help: 'The value to the left, at once',
      cli,
      run: (setting) => step(setting, -1),
    },
    {
      keys: ['right', 'l'],
      label: 'next value',
      help: 'The value to the right. Asks first if agents may then do more',
      cli,
      run: (setting) => step(setting, 1),
    },
    {
      keys: ['space'],
      label: 'switch',
      help: 'Switch it: to the left where there is a choice',
      cli,
      run: (setting) => step(setting, -1, 1),
    },
  ],
});

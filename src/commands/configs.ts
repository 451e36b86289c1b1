import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import type { AgentKey } from '../settings/agent-settings.ts';
import type { ConfigsOptions } from './configs/report.ts';
import { jsonOption } from './options.ts';

const SWITCH = 'enable or disable';

/** Word, key, values, help. */
const AGENT_COMMANDS: [string, AgentKey, string, string][] = [
  [
    'policy',
    'policy',
    'readonly, ask or auto',
    'Whether changes are refused, approved in Revit, or kept without asking',
  ],
  ['engine', 'engine', 'ironpython or cpython', 'The engine for runs that name none'],
  ['skills', 'user_skills', SWITCH, "Whether agents may read the skills in pyRevit's user folder"],
  ['tab-highlight', 'tab_highlight', SWITCH, "Whether Revit colours a document's tab during a run"],
  ['reckless', 'reckless', SWITCH, 'Newer pyRevit: run scripts with no timeout. Enabling needs a yes at a terminal'],
  [
    'session-start',
    'session_start',
    'user or auto',
    'Newer pyRevit: who starts a session. Auto needs a yes at a terminal',
  ],
];

export const commands = (): CommandUnknownOpts[] => [
  new Command('configs')
    .description("Show or change pyRevit's agent settings, or those of pyrevit-tui")
    .option('--log <file>', 'also add the outcome to this file')
    .addCommand(agentCommand())
    .addCommand(tuiCommand()),
];

const agentCommand = (): CommandUnknownOpts => {
  const agent = new Command('agent')
    .description("Switch pyRevit's agent host on or off. Each setting is printed when given no value")
    .argument('[value]', SWITCH)
    .option('--revit <year>', 'the Revit year whose clone is meant (default: the one running, else the newest)')
    .addOption(jsonOption());
  // Commander gives a parent's options to the parent, wherever they stand.
  const options = (): ConfigsOptions => agent.optsWithGlobals();
  const setting =
    (key: AgentKey) =>
    async (value: string | undefined): Promise<void> =>
      (await import('./configs/agent.ts')).agentSetting(key, value, options());

  agent.configureHelp({ showGlobalOptions: true }).action(setting('enabled'));
  agent
    .command('show')
    .description('Print every agent setting, the file in force, and what an administrator has pinned')
    .action(async () => (await import('./configs/agent.ts')).showAgentSettings(options()));
  for (const [word, key, values, help] of AGENT_COMMANDS) {
    const command = agent.command(word).description(help).argument('[value]', values).action(setting(key));
    // pyRevit's own spelling.
    if (key === 'session_start') command.alias('sessionstart');
  }
  return agent;
};

const tuiCommand = (): CommandUnknownOpts =>
  new Command('tui')
    .configureHelp({ showGlobalOptions: true })
    .description('Show or change the settings of pyrevit-tui. Loosening a guard needs a yes at a terminal')
    .argument('[key]', 'a setting (default: list them all)')
    .argument('[value...]', 'its new value, or the items of a list')
    .option('--reset', 'put the setting back to its default')
    .addOption(jsonOption())
    .action(async (key, values, _, tui) =>
      (await import('./configs/tui.ts')).ownSetting(key, values, tui.optsWithGlobals()),
    );

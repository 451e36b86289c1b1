import { Command, CommanderError, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { isClosedOutput } from '../platform/errors.ts';
import { safeText } from '../platform/text.ts';
import { version } from '../platform/version.static.ts';
import { mendWord } from './words.ts';

type Group = { commands: () => CommandUnknownOpts[] };

/** Each first word, in help order, and the module that declares it. Only the one that is asked for gets loaded. */
const GROUPS: Record<string, () => Promise<Group>> = {
  demo: () => import('./demo.ts'),
  practice: () => import('./practice.ts'),
  'setup doctor uninstall': () => import('./doctor.ts'),
  mcp: () => import('./mcp.ts'),
  agent: () => import('./agent.ts'),
  configs: () => import('./configs.ts'),
  skills: () => import('./skills.ts'),
  'tools approvals lock unlock': () => import('./tools.ts'),
  hosts: () => import('./hosts.ts'),
  commands: () => import('./commands.ts'),
  console: () => import('./console.ts'),
};

/** The command tree: the part under `firstWord`, or all of it when that names no command. */
export const loadProgram = async (firstWord: string = ''): Promise<CommandUnknownOpts> => {
  const program = new Command('pyrevit-tui')
    .description('Lets coding agents work on live Revit models through pyRevit. With no command, opens the console.')
    .version(version);
  const groups = Object.entries(GROUPS);
  const named = groups.filter(([words]) => words.split(' ').includes(firstWord));
  for (const [, load] of named.length > 0 ? named : groups) {
    for (const command of (await load()).commands()) program.addCommand(command);
  }
  configure(program.enablePositionalOptions());
  return program;
};

export const runProgram = async (given: string[]): Promise<void> => {
  const opensConsole = given.every((word) => word.startsWith('--') && !['--help', '--version'].includes(word));
  const words = opensConsole ? ['console', ...given] : given;
  process.stdout.on('error', async (error) => {
    if (!isClosedOutput(error)) (await output()).printFailure(error);
    process.exit();
  });
  try {
    await (await loadProgram(words[0])).parseAsync(words.map(mendWord), { from: 'user' });
  } catch (error) {
    const { EXIT, printFailure } = await output();
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    else printFailure(error, { json: words.includes('--json'), debug: words.includes('--debug') });
  }
};

// Loaded late: it reads the office policy, which the server's start does not need.
const output = (): Promise<typeof import('./output.ts')> => import('./output.ts');

const configure = (command: CommandUnknownOpts): void => {
  command.configureOutput({ outputError: (text, write) => write(safeText(text)) });
  command.exitOverride().showHelpAfterError('Add --help to see how it is used.');
  // pyRevit's CLI takes these anywhere, so scripts written for it pass them.
  for (const flag of ['--verbose', '--debug']) command.addOption(new Option(flag).hideHelp());
  command.commands.forEach(configure);
};

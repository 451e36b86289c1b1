import { Command, type CommandUnknownOpts, type OptionValues } from '@commander-js/extra-typings';
import type { ConsoleOptions } from '../screens/open.ts';
import { oneOf } from './options.ts';
import { printFailure } from './output.ts';

export const commands = (): CommandUnknownOpts[] => [
  withLookOptions(new Command('console'))
    .description('watch and control what agents do in Revit. This is what runs with no command')
    .option('--plain', 'draw nothing: print a line whenever a request appears or changes')
    .action(async (options) => {
      if (options.plain || !hasTerminal()) return (await import('./console-plain.ts')).printPlainly(options);
      const next = await (await import('../screens/open.ts')).openConsole(options).catch(printFailure);
      if (next === 'demo') await (await import('./demo/restart.ts')).restartAsDemo(options);
      process.exit();
    }),
];

export const withLookOptions = (
  command: Command<[], OptionValues, OptionValues>,
): Command<[], ConsoleOptions, OptionValues> =>
  command
    .option(
      '--theme <t>',
      "dark or light (default: to suit the terminal's background)",
      oneOf(['dark', 'light'] as const),
    )
    .option('--ascii', 'draw borders and marks in ASCII')
    .option('--screen-reader', 'no panes or colour: say in plain lines what changes');

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';

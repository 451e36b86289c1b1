import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { hasTerminal, withLookOptions } from './console.ts';

export const commands = (): CommandUnknownOpts[] => [
  withLookOptions(new Command('demo'))
    .description('the console, the practice host and a scripted agent, in a throwaway home. Needs no Revit')
    .action(async (options) => (await import('./demo/run.ts')).runDemo(options, hasTerminal())),
];

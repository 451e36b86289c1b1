import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { documentOption, jsonOption, numberIn, oneOf, revitOption } from './options.ts';

const work = (): Promise<typeof import('./workflows/ribbon.ts')> => import('./workflows/ribbon.ts');

export const commands = (): CommandUnknownOpts[] => {
  const group = new Command('commands').description("pyRevit's ribbon commands for agents, and buttons from scripts");
  group
    .command('list', { isDefault: true })
    .description('the commands whose bundle.yaml has agent.expose: true; works with Revit closed')
    .option('--text <words>', 'with these in the id, title or description')
    .addOption(jsonOption())
    .action(async (options) => (await work()).list(options));
  group
    .command('run')
    .description("run a command in its declared mode and print the host's whole response as JSON")
    .argument('<command>', 'its id, or a name that only one has')
    .option('--inputs <json>', 'a JSON object of its inputs, or @file; use a file in PowerShell')
    .option('--dry-run', 'for a command that changes the model: report values before and after, and roll back')
    .addOption(revitOption())
    .addOption(documentOption())
    .option('--timeout <seconds>', 'stop it after this long (default: 300)', numberIn(0.001, 3600))
    .option('--run-again', 'run it even if it repeats a change whose answer was never delivered')
    .addOption(jsonOption().hideHelp())
    .action(async (command, options) => (await work()).run(command, options));
  group
    .command('save')
    .description('make a ribbon button from a script, a run or a saved tool; a person has to approve its source')
    .argument('<name>', "the button's label")
    .option('--file <script>', 'from this script')
    .option('--run <id>', 'from this run, with its inputs')
    .option('--tool <name>', 'from this saved tool')
    .option('--description <text>', 'its tooltip, which agents read too')
    .option(
      '--mode <m>',
      "query or modify (default: the run's or tool's, else modify)",
      oneOf(['query', 'modify'] as const),
    )
    .option('--engine <e>', 'ironpython or cpython', oneOf(['ironpython', 'cpython'] as const))
    .option('--inputs <json>', 'the values that a click uses, as a JSON object or @file')
    .addOption(jsonOption())
    .action(async (name, options) => (await work()).save(name, options));
  group
    .command('remove')
    .description('remove a button that was saved here')
    .argument('<name>', "the button's label")
    .addOption(jsonOption())
    .action(async (name, options) => (await work()).remove(name, options));
  return [group];
};

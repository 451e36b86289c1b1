import { Command, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { documentOption, jsonOption, numberIn, oneOf, revitOption } from '../options.ts';

const NAME = ['<name>', 'the saved tool'] as const;

const review = (): Promise<typeof import('./review.ts')> => import('./review.ts');
const change = (): Promise<typeof import('./change.ts')> => import('./change.ts');
const append = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const toolsCommand = (): CommandUnknownOpts => {
  const tools = new Command('tools').description('list, review, save, run and share approved Python tools');
  tools
    .command('list', { isDefault: true })
    .description('list the saved tools, and entries that are not approved. Needs no Revit')
    .addOption(jsonOption())
    .action(async (options) => (await review()).list(options));
  tools
    .command('show')
    .description("print a tool's parameters, revisions and source")
    .argument(...NAME)
    .option('--revision <hash>', 'an earlier revision, by the start of its hash')
    .option('--diff', 'only what this revision changed')
    .option('--source', 'only the source')
    .addOption(jsonOption())
    .action(async (name, options) => (await review()).show(name, options));
  tools
    .command('save')
    .description('check a script, show it, and save it once you approve. What you leave out stays as it was')
    .argument('<name>', '3 to 48 of a-z, 0-9 and _, starting with a letter')
    .argument('[file]', 'the Python source, which reads its arguments from `inputs`')
    .addOption(
      new Option('--from <id>', 'take source, mode and parameters from a successful run').conflicts('revision'),
    )
    .option('--revision <hash>', 'bring back an earlier revision')
    .option('--description <text>', 'what it does; required for a new tool')
    .option('--parameters <json>', 'a JSON Schema of string, number, integer and boolean properties, or @file')
    .option('--mode <mode>', 'read, or action (the default for a new tool)', oneOf(['read', 'action']))
    .option('--engine <engine>', "ironpython or cpython; default: pyRevit's setting", oneOf(['ironpython', 'cpython']))
    .option('--tested <years>', 'Revit years that it was really tried in, such as 2024,2025')
    .addOption(jsonOption())
    .action(async (name, file, options) => (await change()).save(name, file, options));
  tools
    .command('run')
    .description("show a tool with its arguments, run it once you approve, and print the host's response as JSON")
    .argument(...NAME)
    .option('--arg <name=value>', 'one argument; may be repeated', append)
    .option('--args <json>', 'the arguments as a JSON object, or @file')
    .option('--dry-run', 'preview: report the changes and roll them back')
    .addOption(revitOption())
    .addOption(documentOption())
    .option('--timeout <seconds>', 'from 30 to 3600; default 600', numberIn(30, 3600))
    .option('--file <export>', 'try the tool of that name in an exported file, as a free-form script: no approval')
    .option('--run-again', 'run it even though it repeats a change whose answer was lost')
    .addOption(jsonOption())
    .action(async (name, options) => (await import('./run.ts')).run(name, options));
  tools
    .command('delete')
    .description('delete a tool and all its revisions, once you approve')
    .argument(...NAME)
    .addOption(jsonOption())
    .action(async (name, options) => (await change()).remove(name, options));
  tools
    .command('restore')
    .description('bring back a tool that was deleted in the last 30 days, once you approve')
    .argument(...NAME)
    .addOption(jsonOption())
    .action(async (name, options) => (await change()).restore(name, options));
  tools
    .command('export')
    .description('write tools as one JSON file, without their approval')
    .argument('[names...]', 'default: every approved tool')
    .option('-o, --output <file>', 'a file that does not exist yet; default: standard output')
    .addOption(jsonOption())
    .action(async (names, options) => (await review()).exportFile(names, options));
  tools
    .command('import')
    .description('check every tool in an exported file, then ask for a new approval of each')
    .argument('<file>', 'an export, or a revision file from any store')
    .addOption(jsonOption())
    .action(async (file, options) => (await change()).importFile(file, options));
  return tools;
};

import { Command, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { jsonOption, numberIn, oneOf } from './options.ts';

export const commands = (): CommandUnknownOpts[] => [
  new Command('hosts')
    .description('Find and call the tools that RevitDevTool serves inside Revit or AutoCAD')
    .addCommand(list(), { isDefault: true })
    .addCommand(search())
    .addCommand(invoke())
    .addCommand(allow())
    .addCommand(disallow())
    .addCommand(allowed())
    .addCommand(toolsets()),
];

/** Runs an action, and then gives the hosts their connections back, without which the command would not end. */
const act = async (action: (actions: typeof import('./hosts/actions.ts')) => unknown): Promise<void> => {
  const actions = await import('./hosts/actions.ts');
  try {
    await action(actions);
  } finally {
    actions.finish();
  }
};

const hostOption = (): Option<'--host <h>'> =>
  new Option('--host <h>', 'only this program (such as AutoCAD), year or process id, or "practice"');

const list = (): CommandUnknownOpts =>
  new Command('list')
    .description('List the running hosts and how much each offers; with --json, their whole catalogs')
    .addOption(hostOption())
    .addOption(jsonOption())
    .action((options) => act(({ list }) => list(options)));

const search = (): CommandUnknownOpts =>
  new Command('search')
    .description('Find tools, resources and templates, and print their ids')
    .argument('[words...]', 'what to look for (default: everything)')
    .addOption(hostOption())
    .option('--kind <k>', 'only tool, resource or template', oneOf(['tool', 'resource', 'template'] as const))
    .option('--limit <n>', 'the most hits to print', numberIn(1, 100_000), 20)
    .option('--schema', 'print whole descriptions and input schemas')
    .addOption(jsonOption())
    .action((words, options) => act(({ search }) => search(words.join(' '), options)));

const invoke = (): CommandUnknownOpts =>
  new Command('invoke')
    .description('Call a tool or read a resource. A tool that is not marked read-only needs a person to approve it')
    .argument('<id>', 'an id from hosts search')
    .option('--args <json>', 'its arguments: a JSON object, @file, or @- for standard input')
    .option('--answers <json>', 'the fields of a form that the tool asks for, in the same way (default: ask here)')
    .option(
      '--timeout <seconds>',
      'give up, with an unknown outcome, after this long (default: 600)',
      numberIn(1, 3600),
    )
    .option('--run-again', 'run it even if it repeats a call whose answer was lost')
    .addOption(jsonOption())
    .action((id, options) => act(async () => (await import('./hosts/invoke.ts')).invoke(id, options)));

const allow = (): CommandUnknownOpts =>
  new Command('allow')
    .description('Let one tool run unasked, with any arguments, until its definition changes. Needs a terminal')
    .argument('<id>', 'an id from hosts search')
    .addOption(jsonOption())
    .action((id, options) => act(({ allow }) => allow(id, options)));

const disallow = (): CommandUnknownOpts =>
  new Command('disallow')
    .description('Ask again before this tool runs, on every host')
    .argument('<name>', "the tool's name or id")
    .addOption(jsonOption())
    .action((name, options) => act(({ disallow }) => disallow(name, options)));

const allowed = (): CommandUnknownOpts =>
  new Command('allowed')
    .description('List the tools that run unasked')
    .addOption(jsonOption())
    .action((options) => act(({ allowed }) => allowed(options)));

type Toolsets = typeof import('../routing/toolsets.ts');

const toolsets = (): CommandUnknownOpts => {
  const show = (
    options: { json?: boolean },
    work: (toolsets: Toolsets) => ReturnType<Toolsets['listToolsets']>,
  ): Promise<void> =>
    act(async ({ printToolsets }) => printToolsets(await work(await import('../routing/toolsets.ts')), options));
  return new Command('toolsets')
    .description('Manage the Python toolset folders that the practice host serves')
    .addCommand(
      new Command('list')
        .description('List each folder with its tools, and each file that failed to load')
        .addOption(jsonOption())
        .action((options) => show(options, ({ listToolsets }) => listToolsets())),
      { isDefault: true },
    )
    .addCommand(
      new Command('add')
        .description('Load a folder, which runs its Python files, and save it if it yields a tool or a resource')
        .argument('<folder>', 'a folder with a *mcp.py file at any depth')
        .addOption(jsonOption())
        .action((folder, options) => show(options, ({ addToolset }) => addToolset(folder))),
    )
    .addCommand(
      new Command('remove')
        .description('Stop serving a folder. Its files are left alone')
        .argument('<folder>', 'a folder from the list')
        .addOption(jsonOption())
        .action((folder, options) => show(options, ({ removeToolset }) => removeToolset(folder))),
    )
    .addCommand(
      new Command('reload')
        .description('Load every folder afresh')
        .addOption(jsonOption())
        .action((options) => show(options, ({ reloadToolsets }) => reloadToolsets())),
    );
};

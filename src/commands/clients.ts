import { Command, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { CLIENT_IDS } from '../clients/names.ts';
import { jsonOption } from './options.ts';

const NAMES = CLIENT_IDS.join(', ');

/** The subcommands of `mcp`. Every server start loads this file, so it only declares. */
export const clientCommands = (): CommandUnknownOpts[] => [
  editing('install')
    .summary('Register the MCP server with coding agents')
    .description(
      "Adds the entry pyrevit-tui to each client's config file, or brings it up to date. The rest of the file keeps its bytes, and a backup is kept for 14 days. It does not enable or disable the host in Revit.",
    )
    .option('--all', 'every client that is installed for this account')
    .option('--revit <revit>', 'the Revit to use by default: a year, a process id or "practice"; empty for none')
    // The parent command has --revit too, and takes it first.
    .action(async (names, _, command) => (await work()).install(names, command.optsWithGlobals())),
  editing('uninstall')
    .summary('Remove the MCP server from coding agents')
    .description('Takes the entry pyrevit-tui out again, along with any file or key that installing it made.')
    .option('--all', "every client's user-level entry; project entries stay")
    .option('--owned', 'keep entries that start another install of pyrevit-tui')
    .action(async (names, options) => (await work()).uninstall(names, options)),
  new Command('status')
    .summary('Show which coding agents have the MCP server')
    .description("Shows each client's entry for this account, and for the current folder where it has one.")
    .argument('[client...]', `only these: ${NAMES}`)
    .option('--project', "only the current folder's entries")
    .addOption(jsonOption())
    .action(async (names, options) => (await import('./clients-status.ts')).status(names, options)),
];

export type EditOptions = { project?: true; dryRun?: boolean; force?: boolean; json?: boolean; log?: string };

const editing = (name: string): Command<[string[]], EditOptions> =>
  new Command(name)
    .argument('[client...]', NAMES)
    .option('--project', "use the current folder's config file instead of the account's")
    .option('--dry-run', 'print the diff of our entry and change nothing')
    .option('--force', 'also edit a JSON file that has comments, keeping every one')
    .addOption(jsonOption())
    .addOption(new Option('--log <file>', 'also append what was done to this file'));

const work = (): Promise<typeof import('./clients-edit.ts')> => import('./clients-edit.ts');

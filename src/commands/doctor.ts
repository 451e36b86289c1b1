import { Command, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { CLIENT_IDS } from '../clients/names.ts';
import { POLICIES } from '../settings/agent-settings.ts';
import { jsonOption, oneOf } from './options.ts';

export const commands = (): CommandUnknownOpts[] => [
  new Command('setup')
    .summary('Go from install to a working agent')
    .description(
      "Finds pyRevit and the installed MCP clients, shows what it will do, switches pyRevit's agent host on, registers the server with each client, and runs the doctor. Model data that an agent reads goes to its provider.",
    )
    .argument('[client...]', `only these, instead of every installed one: ${CLIENT_IDS.join(', ')}`)
    .option(
      '-y, --yes',
      'do it unattended. It never loosens what was tightened after an earlier setup. Refused as SYSTEM',
    )
    .addOption(
      new Option('--policy <policy>', `also set pyRevit's policy: ${POLICIES.join(', ')}`).argParser(oneOf(POLICIES)),
    )
    .option(
      '--revit <revit>',
      'the Revit that agents use by default: a year, or "practice", which leaves pyRevit alone',
    )
    .option('--force', 'also edit a JSON file that has comments, keeping every one')
    .addOption(jsonOption())
    .action(async (clients, options) => (await import('./doctor/setup.ts')).setup(clients, options)),
  new Command('doctor')
    .summary('Find the broken link between an agent and Revit')
    .description(
      'Checks each link from this account through pyRevit, Revit and the open model to the MCP clients, and names the first broken one with its fix. It changes nothing and never holds up an agent. Exits 1 on a fault.',
    )
    .argument('[request...]', 'with --bundle: request or run ids whose story to add')
    .option('--revit <revit>', 'check only this host: a year, a process id or "practice"')
    .option(
      '--live',
      'self-test Revit with reads and previews, and print a report for a bug. Takes its turns like an agent',
    )
    .option('--bundle <zip>', 'also write what support needs, with no scripts, model data or user names')
    .option('--include-data', 'put the scripts, inputs and results of the named requests in the bundle')
    .addOption(jsonOption())
    .action(async (requests, options) => (await import('./doctor/doctor.ts')).doctor(requests, options)),
  new Command('uninstall')
    .summary('Take pyrevit-tui out of this account')
    .description(
      "Shows what it will do and asks. Then it restores each client's file, deletes our history, model data, settings, caches and backups, and switches pyRevit's agent host off if we switched it on. Saved tools and ribbon buttons stay. The program itself is removed as it was installed.",
    )
    .option('-y, --yes', 'do it unattended. Refused as SYSTEM')
    .option('--purge', 'also delete saved tools and ribbon buttons')
    .addOption(jsonOption())
    .action(async (options) => (await import('./doctor/uninstall.ts')).uninstall(options)),
];

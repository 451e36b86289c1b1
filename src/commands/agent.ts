import { Command, type CommandUnknownOpts, type OptionValues } from '@commander-js/extra-typings';
import { batchCommands } from './batch.ts';
import { hostMethodCommands } from './host-methods.ts';
import {
  documentOption,
  jsonOption,
  numberIn,
  oneOf,
  outOption,
  overwriteOption,
  revitOption,
  separatorOption,
  splitList,
} from './options.ts';
import { parseSince } from './since.ts';
import { spreadsheetCommands } from './spreadsheets.ts';

const EXIT_CODES = `
Exit codes:
  0  done
  1  the run did not end ok
  2  bad usage or bad input
  3  nothing ran (no Revit, busy, paused): safe to send again
  4  outcome unknown: look the request up with "agent show" first`;

export const commands = (): CommandUnknownOpts[] => {
  const agent = new Command('agent').description('run scripts in Revit, and see what became of each request');
  agent
    .command('status')
    .description('the settings in force, and each running host')
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/status.ts')).status(options));
  agent
    .command('context')
    .description("a host's versions, policy, engines, documents, view, selection and levels, as JSON")
    .addOption(revitOption())
    .addOption(jsonOption().hideHelp())
    .action(async (options) => (await import('./agent/methods.ts')).context(options));
  agent
    .command('run')
    .description("run a Python script and print the host's whole response as JSON")
    .argument('<file>', 'the script, or - for standard input')
    .option('--mode <m>', 'query, dry_run or modify', oneOf(['query', 'dry_run', 'modify'] as const), 'query' as const)
    .option('--engine <e>', "ironpython or cpython (default: the host's)", oneOf(['ironpython', 'cpython'] as const))
    .option('--title <t>', "shown in Revit's prompt and undo list (default: the file's name)")
    .option('--inputs <json>', 'a JSON object for `inputs`, or @file; use a file in PowerShell')
    .addOption(revitOption())
    .addOption(documentOption())
    .option('--timeout <seconds>', 'stop the script after this long (default: 300)', numberIn(0.001, 3600))
    .option('--workspace <folder>', 'a folder of modules that the script may import')
    .option('--diff', 'with --mode=dry_run: report parameter values before and after')
    .option('--session <name>', 'share the dict `state` with other runs that name this session')
    .addOption(outOption())
    .addOption(overwriteOption())
    .addOption(separatorOption())
    .option('--run-again', 'run it even if it repeats a change whose answer was never delivered')
    .addOption(jsonOption().hideHelp())
    .addHelpText('after', EXIT_CODES)
    .action(async (file, options) => (await import('./agent/run.ts')).run(file, options));
  withFilters(agent.command('runs'))
    .description('recent runs, from every client and host, newest first')
    .option('--since <when>', 'no older than this, such as 8h, yesterday, monday, 14:30 or 2027-01-31', (text) =>
      parseSince(text),
    )
    .option('--element <id>', 'those that changed this element, by model, with its values before and after')
    .option('--limit <n>', 'how many', numberIn(1, 1_000_000), 20)
    .action(async (options) => (await import('./agent/runs.ts')).runs(options));
  agent
    .command('show')
    .description('what became of a request, and all that is known of it; works with Revit closed')
    .argument('<id...>', 'a request id (req-…), a run id, or the start of one')
    .option('--changes', 'every row of its change record; with --out, save that alone')
    .addOption(outOption())
    .addOption(overwriteOption())
    .addOption(separatorOption())
    .addOption(jsonOption())
    .action(async (words, options) => (await import('./agent/show.ts')).show(words.join(' '), options));
  withFilters(agent.command('tail'))
    .description('follow requests as they happen, as text or as JSON lines')
    .option('--limit <n>', 'how many earlier ones to print first', numberIn(0, 1_000_000), 10)
    .action(async (options) => (await import('./agent/runs.ts')).tail(options));
  agent
    .command('cancel')
    .description('withdraw a request that is still waiting; one that was sent cannot be stopped')
    .argument('<id>', 'a request id')
    .addOption(jsonOption())
    .action(async (id, options) => (await import('./agent/control.ts')).cancel(id, options));
  agent
    .command('select')
    .description('select in Revit the elements that a run added or modified')
    .argument('<id>', 'a request id or run id')
    .option('--isolate', 'isolate them in the active view instead')
    .addOption(jsonOption())
    .action(async (id, options) => (await import('./agent/control.ts')).select(id, options));
  agent
    .command('preview')
    .description("run an earlier request's script again as a preview")
    .argument('<id>', 'a request id or run id')
    .option('--diff', 'report parameter values before and after')
    .addOption(jsonOption().hideHelp())
    .action(async (id, options) => (await import('./agent/run.ts')).preview(id, options));
  agent
    .command('revert')
    .description("put a kept run's values, types and positions back, as a change of its own; never over a later edit")
    .argument('<id>', 'a request id or run id')
    .option(
      '--mode <m>',
      'dry_run only says what would be put back, and what cannot be',
      oneOf(['dry_run', 'modify'] as const),
      'modify' as const,
    )
    .option('--delete-added', 'also delete the elements that the run added')
    .addOption(revitOption())
    .option('--document <name>', "the model's title or path, if it was renamed or moved since")
    .addOption(jsonOption())
    .addHelpText('after', EXIT_CODES.replace('did not end ok', 'did not end ok, or a part cannot be reverted'))
    .action(async (id, options) => (await import('./agent/revert.ts')).revert(id, options));
  agent
    .command('pause')
    .description('hold every request of our clients that has not been sent yet')
    .option('--session', "also pause Revit's own agent session, which only Revit can resume")
    .addOption(revitOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/control.ts')).pauseAgents(options));
  agent
    .command('resume')
    .description('release the requests that a pause holds')
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/control.ts')).resumeAgents(options));
  for (const command of [...hostMethodCommands(), ...spreadsheetCommands(), ...batchCommands()])
    agent.addCommand(command);
  return [agent];
};

export type FilterOptions = {
  status?: string[];
  client?: string;
  document?: string;
  text?: string;
  all?: true;
  json?: true;
};

const withFilters = (command: Command<[], OptionValues, OptionValues>): Command<[], FilterOptions, OptionValues> =>
  command
    .option(
      '--status <list>',
      'a status, decision or outcome (ok, error, committed, unknown, …), or "problems"',
      splitList,
    )
    .option('--client <name>', 'sent by this client')
    .option('--document <d>', 'for a document with this in its title or path')
    .option('--text <words>', 'with this in the title, ids, error type or script')
    .option('--all', 'also requests that ran no script, such as get_context')
    .addOption(jsonOption());

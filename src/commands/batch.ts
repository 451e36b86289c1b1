import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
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

const BATCH_NOTES = `
Run the same command again to resume: models that ended ok, and have not changed, are not opened again.
Ctrl+C stops after the models that are open. The exit code is 1 unless every model ended ok.`;

export const batchCommands = (): CommandUnknownOpts[] => {
  const batch = new Command('batch')
    .description('run a query on many models, each opened in the background as `doc` and closed unsaved')
    .argument('<file>', 'the script, or - for standard input')
    .argument('<models...>', 'files, folders, globs, or @file with one on each line')
    .option(
      '--revit <list>',
      'the hosts that share the work: years, process ids or "practice"; each that fits is used',
      (text: string, earlier: string[] = []): string[] => [...earlier, ...splitList(text)],
    )
    .addOption(outOption())
    .addOption(overwriteOption())
    .addOption(separatorOption())
    .option('--csv <file>', 'write the results as CSV that is safe to open in Excel, replacing that file')
    .option('--jsonl <file>', 'write the results as JSON lines')
    .option('--inputs <json>', 'a JSON object for `inputs`, or @file; use a file in PowerShell')
    .option('--engine <e>', "ironpython or cpython (default: the host's)", oneOf(['ironpython', 'cpython'] as const))
    .option('--title <t>', "shown in the history (default: the file's name)")
    .option('--timeout <seconds>', 'for each model, opening included (default: 900)', numberIn(0.001, 3600))
    .option('--fresh', 'start again instead of resuming')
    .addOption(jsonOption())
    .addHelpText('after', BATCH_NOTES)
    .action(async (file, models, options) => (await import('./workflows/batch.ts')).batch(file, models, options));

  const sessions = new Command('sessions').description('the `state` that runs share through --session');
  sessions
    .command('list', { isDefault: true })
    .description('each session, with its size and keys')
    .addOption(jsonOption())
    .action(async (options) => (await import('./workflows/sessions.ts')).list(options));
  sessions
    .command('clear')
    .description('forget the state of sessions')
    .argument('[names...]', 'the sessions')
    .option('--all', 'every session')
    .addOption(jsonOption())
    .action(async (names, options) => (await import('./workflows/sessions.ts')).clear(names, options));
  const previews = new Command('previews').description(
    'where a person has allowed previews in a live workshared model',
  );
  previews
    .command('list', { isDefault: true })
    .description('each model, and until when')
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/previews.ts')).list(options));
  previews
    .command('allow')
    .description('allow them in one model for 8 hours, though Revit may keep what they change; asks at the terminal')
    .addOption(revitOption())
    .addOption(documentOption())
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/previews.ts')).allow(options));
  previews
    .command('forbid')
    .description('refuse them again, everywhere')
    .addOption(jsonOption())
    .action(async (options) => (await import('./agent/previews.ts')).forbid(options));
  return [batch, sessions, previews];
};

import { Command, type CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { POLICIES } from '../settings/agent-settings.ts';

const WHICH_HOST = 'the process id of the practice host, when several run';

export const commands = (): CommandUnknownOpts[] => {
  const practice = new Command('practice')
    .summary('Run the practice host: rehearse on an IFC model, with no Revit')
    .description(
      'Runs the practice host until you press Ctrl+C. It serves the same requests as Revit, on IFC models that it never writes to. Select it with --revit=practice.',
    )
    .argument('[model.ifc...]', 'IFC files to open; the first is the active document (default: a sample building)')
    .addOption(new Option('--policy <policy>', "use this policy instead of following pyRevit's").choices(POLICIES))
    .addOption(
      new Option('--python <version>', "refuse what this IronPython refuses; 2.7 is pyRevit's default")
        .choices(['2.7', '3.4'] as const)
        .default('3.4' as const),
    )
    .option('--workshared', 'treat each model as a local copy of a central model, where rollbacks can fail')
    .option('--year <year>', 'the installed Revit whose API documentation to read (default: the newest)')
    .option('--json', 'print the outcome as JSON')
    .action(async (models, options) => (await import('./practice-actions.ts')).serve(models, options));

  practice
    .command('undo')
    .description('Takes back the newest change that was kept on the practice host.')
    .argument('[run_id]', 'undo only if the newest change is this run')
    .option('--list', 'list what can be undone, newest first, and undo nothing')
    .option('--revit <pid>', WHICH_HOST)
    .action(async (runId, _, command) =>
      (await import('./practice-actions.ts')).undo(runId, command.optsWithGlobals()),
    );

  practice
    .command('activate')
    .description('Switches the practice host to another of its open documents, as clicking its tab would in Revit.')
    .argument('<document>', 'its title, path or key')
    .option('--revit <pid>', WHICH_HOST)
    .action(async (name, _, command) =>
      (await import('./practice-actions.ts')).activate(name, command.optsWithGlobals()),
    );

  return [practice];
};

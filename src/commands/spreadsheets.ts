import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import {
  documentOption,
  jsonOption,
  oneOf,
  outOption,
  overwriteOption,
  revitOption,
  separatorOption,
} from './options.ts';

const IMPORT_NOTES = `
Only cells that were edited are written. Any problem stops the whole import, with exit code 1, unless it is skipped.`;

export const spreadsheetCommands = (): CommandUnknownOpts[] => [
  new Command('export')
    .description("write elements' parameters to a spreadsheet that can be edited and imported")
    .argument('[category...]', 'as Revit shows it, or such as OST_Doors')
    .option('--parameters <a,b>', 'their names, with \\, for a comma in one (default: all)', addNames)
    .option('--selection', 'only the elements that are selected in Revit')
    .addOption(outOption().makeOptionMandatory())
    .addOption(overwriteOption())
    .addOption(separatorOption())
    .addOption(revitOption())
    .addOption(documentOption())
    .addOption(jsonOption())
    .action(async (categories, options) => (await import('./workflows/parameters.ts')).exportFile(categories, options)),
  new Command('import')
    .description('say what the edits in an exported spreadsheet would change, or change it')
    .argument('<file>', 'an .xlsx or .csv from "agent export"')
    .option(
      '--mode <m>',
      'modify applies the plan; query and dry_run only give it',
      oneOf(['query', 'dry_run', 'modify'] as const),
    )
    .option('--skip-problems', 'leave out the cells that have a problem, and take the rest')
    .option('--overwrite-conflicts', 'also set values that were changed in the model since the export')
    .option('--allow-copy', 'accept a copy of the exported model, or one that was moved')
    .option('--run-again', 'apply it even if it repeats an import whose answer was never delivered')
    .addOption(revitOption())
    .addOption(documentOption())
    .addOption(jsonOption())
    .addHelpText('after', IMPORT_NOTES)
    .action(async (file, options) => (await import('./workflows/parameters.ts')).importFile(file, options)),
];

const addNames = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/(?<!\\),/).map((name) => name.replaceAll('\\,', ',')),
];

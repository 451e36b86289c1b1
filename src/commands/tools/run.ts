import { argumentsFromText } from '../../saved-tools/arguments.ts';
import { getTool } from '../../saved-tools/catalog.ts';
import { invalid } from '../../saved-tools/checks.ts';
import type { Definition } from '../../saved-tools/definition.ts';
import { type RunChoices, runOf, runTool } from '../../saved-tools/run.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption, readSource } from '../input.ts';
import { printFailure } from '../output.ts';
import { printRun, runAndPrint } from '../run-output.ts';

type Options = {
  arg?: string[];
  args?: string;
  dryRun?: boolean;
  revit?: string;
  document?: string;
  timeout?: number;
  runAgain?: boolean;
  file?: string;
};

export const run = async (name: string, options: Options): Promise<void> => {
  try {
    await (options.file === undefined ? runSaved(name, options) : tryExported(name, options.file, options));
  } catch (error) {
    printFailure(error, { json: true });
  }
};

const runSaved = async (name: string, options: Options): Promise<void> => {
  const tool = getTool(name);
  const choices = await readChoices(tool, options);
  const at = { revit: options.revit, document: options.document };
  printRun(
    await asCommandLine('revit_run_tool', (caller) => runTool(caller, { ...choices, tool, at }, askAtCommandLine)),
  );
};

/** For testing a tool where nobody can approve, as in CI. The gate treats it as it would `agent run`. */
const tryExported = async (name: string, file: string, options: Options): Promise<void> => {
  const { readImport } = await import('../../saved-tools/transfer.ts');
  const tools = (await readImport(await readSource(file), file)).map(({ definition }) => definition);
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw invalid(`${file} has no tool "${name}". It holds: ${tools.map((one) => one.name).join(', ')}`);
  const script = runOf(tool, await readChoices(tool, options));
  await runAndPrint({ ...script, title: `Try ${script.title}` }, options);
};

const readChoices = async (tool: Definition, options: Options): Promise<RunChoices> => ({
  args: { ...(await readJsonOption('--args', options.args)), ...argumentsFromText(tool, pairs(options.arg)) },
  dryRun: options.dryRun,
  timeoutS: options.timeout,
  runAgain: options.runAgain,
});

const pairs = (given: string[] = []): Record<string, string> => {
  const typed = new Map<string, string>();
  for (const pair of given) {
    const [, name, value = ''] = pair.match(/^([^=]+)=(.*)$/s) ?? [];
    if (!name) throw invalid('Write each --arg as name=value.');
    if (typed.has(name)) throw invalid(`--arg ${name} is given twice. Give it once.`);
    typed.set(name, value);
  }
  return Object.fromEntries(typed);
};

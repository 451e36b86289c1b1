import { aimAtDocument } from '../../requests/host-calls.ts';
import { argumentsFromText } from '../../saved-tools/arguments.ts';
import { getTool } from '../../saved-tools/catalog.ts';
import { invalid } from '../../saved-tools/checks.ts';
import { runTool } from '../../saved-tools/run.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption } from '../input.ts';
import { printFailure } from '../output.ts';
import { printRun } from '../run-output.ts';

type Options = {
  arg?: string[];
  args?: string;
  dryRun?: boolean;
  revit?: string;
  document?: string;
  timeout?: number;
  runAgain?: boolean;
};

export const run = async (name: string, options: Options): Promise<void> => {
  const { dryRun, revit, document, timeout: timeoutS, runAgain } = options;
  try {
    const tool = getTool(name);
    const args = { ...(await readJsonOption('--args', options.args)), ...argumentsFromText(tool, pairs(options.arg)) };
    const answer = await asCommandLine('revit_run_tool', (caller) => {
      const aim = aimAtDocument(caller, revit, document, 'modify');
      return runTool(caller, { tool, args, dryRun, timeoutS, runAgain, aim }, askAtCommandLine);
    });
    await printRun(answer, tool.code);
  } catch (error) {
    printFailure(error, { json: true });
  }
};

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

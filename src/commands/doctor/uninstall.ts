import type { Change } from '../../clients/plan.ts';
import {
  leftInHome,
  planUninstall,
  refuseIfInUse,
  removeOurFiles,
  type UninstallPlan,
} from '../../doctor/uninstall.ts';
import { Failure } from '../../platform/errors.ts';
import { homePath, isWindows, pyrevitAgentFolder } from '../../platform/paths.ts';
import { count } from '../../platform/text.ts';
import { carryOut } from '../clients-edit.ts';
import { atTerminal, confirm } from '../input.ts';
import { print, printFailure, printJson, tell } from '../output.ts';

type Options = { yes?: true; purge?: true; json?: true };

export const uninstall = async ({ yes, purge, json }: Options): Promise<void> => {
  const plan = planUninstall(purge === true);
  const kept = whatStays(plan);
  (json ? tell : print)(['Uninstall will:', ...steps(plan), '', 'It keeps:', ...kept.map(indent), ''].join('\n'));
  refuseIfInUse();
  if (!yes && !atTerminal())
    throw new Failure('terminal_required', 'Nothing was changed. To do this unattended, add --yes.');
  if (!yes && !(await confirm('This cannot be undone. Go on?'))) throw new Failure('declined', 'Nothing was changed.');
  refuseIfInUse();

  // The backups are about to go, so none is named.
  const quiet = plan.clients.map((change) => ({
    ...change,
    apply: async (options?: { force?: boolean }): Promise<Change> => ({
      ...(await change.apply(options)),
      backup: undefined,
    }),
  }));
  const clients = await carryOut(quiet, { force: true, json });
  const failures = await removeOurFiles(plan, Boolean(process.exitCode));
  for (const failure of failures) printFailure(failure);

  const [done, left] = [!process.exitCode, leftInHome()];
  if (json) return printJson({ done, clients, switched_off: plan.switchOff, kept, left, failures });
  if (left.length > 0) print(`Left in ${homePath()}: ${left.join(', ')}`);
  print(done ? closing() : 'Uninstall is not finished: mend what the errors above name, then run it again.');
};

const steps = ({ clients, switchOff, savedTools, buttons, purge }: UninstallPlan): string[] =>
  [
    ...clients.flatMap(({ action, title, file }) =>
      action === 'keep' ? [] : `take our entry out of ${file} (${title})`,
    ),
    ...switchOff.map((file) => `switch pyRevit's agent host off in ${file}, where we switched it on`),
    `delete our history, model data, settings, caches and backups of clients' files in ${homePath()}`,
    ...(purge ? [`delete ${listed(savedTools, 'saved tool')} and ${listed(namesOf(buttons), 'ribbon button')}`] : []),
  ].map(indent);

const whatStays = ({ clients, hostStaysOn, savedTools, buttons, editedButtons, purge }: UninstallPlan): string[] =>
  [
    !purge &&
      `${listed(savedTools, 'saved tool')} and ${listed(namesOf(buttons), 'ribbon button')}. Add --purge to delete those too`,
    ...editedButtons.map(({ folder }) => `${folder}, which was changed by hand`),
    ...clients.map(({ action, file }) => action === 'keep' && `another install's entry in ${file}`),
    hostStaysOn &&
      "pyRevit's agent host on, since we have no note of switching it on. To stop it: pyrevit configs agent disable",
    `pyRevit's own records of runs, which hold model data too, in ${pyrevitAgentFolder()}`,
  ].filter((line) => line !== false);

const closing = (): string =>
  `This account is clear. Restart any MCP client that is open. To remove the program itself, ${
    isWindows ? "use Installed apps in Windows' Settings, delete the unzipped folder, or " : ''
  }run: npm uninstall --global pyrevit-tui`;

const namesOf = (buttons: { name: string }[]): string[] => buttons.map(({ name }) => name);

const listed = (names: string[], noun: string): string =>
  `${count(names.length, noun)}${names.length > 0 ? ` (${names.join(', ')})` : ''}`;

const indent = (line: string): string => `  ${line}`;

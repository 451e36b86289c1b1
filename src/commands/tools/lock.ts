import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { Failure } from '../../platform/errors.ts';
import { jsonOption } from '../options.ts';
import { printAs } from '../output.ts';

export const lockCommands = (): CommandUnknownOpts[] => [
  new Command('lock')
    .description('block all scripts, and saving and deleting tools, at once. Listing and review still work')
    .option('--reason <text>', 'shown to whoever is refused')
    .option('--status', 'only print the lock and the office policy in force')
    .addOption(jsonOption())
    .action(async (options) => {
      if (!options.status) (await import('../../settings/lock.ts')).lockWorkstation(options.reason);
      await printPolicy(options);
    }),
  new Command('unlock')
    .description("lift the workstation lock. Needs a terminal, and cannot lift an office policy's")
    .addOption(jsonOption())
    .action(async (options) => {
      const { assertLiftable, policyInForce, unlockWorkstation } = await import('../../settings/in-force.ts');
      assertLiftable('locked');
      if (policyInForce().locked) {
        (await import('../approval.ts')).requireTerminal('Unlocking');
        const { confirm } = await import('../input.ts');
        if (!(await confirm('Let agents run scripts on this workstation again?'))) {
          throw new Failure('not_approved', 'The workstation stays locked.');
        }
        unlockWorkstation();
      }
      await printPolicy(options);
    }),
];

const printPolicy = async (options: { json?: boolean }): Promise<void> => {
  const { policyInForce, policyLabels } = await import('../../settings/in-force.ts');
  printAs(options, policyInForce(), (policy) =>
    [
      policy.locked ? 'Locked: no new script will start. One that is running will finish.' : 'Not locked.',
      policy.lock_reason && `Reason: ${policy.lock_reason}`,
      `In force: ${policyLabels(policy).join(', ') || 'no restrictions'}`,
      ...policy.office_files.map((file) => `Office policy: ${file}`),
      policy.problem,
      policy.locked === 'user' && 'To lift the lock: pyrevit-tui unlock',
    ]
      .filter(Boolean)
      .join('\n'),
  );
};

import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';

const work = (): Promise<typeof import('./answer.ts')> => import('./answer.ts');

const ID = ['[id]', 'The approval id or its request id; may be left out when only one waits'] as const;

export const approvalsCommand = (): CommandUnknownOpts => {
  const approvals = new Command('approvals').description('List and answer what waits for a person');
  approvals
    .command('list', { isDefault: true })
    .description('List what waits, oldest first')
    .option('--json', 'Print JSON, with the whole source and arguments')
    .action(async (options) => (await work()).list(options));
  approvals
    .command('show')
    .description('Print everything that one approval covers')
    .argument(...ID)
    .option('--json', 'Print JSON')
    .action(async (id, options) => (await work()).show(id, options));
  approvals
    .command('approve')
    .aliases(['yes', 'keep'])
    .description('Show one in full, then ask you to approve it (or to keep the change). Needs a terminal')
    .argument(...ID)
    .option('--always', 'Give the lasting answer, where one is offered')
    .option('--json', 'Print JSON')
    .action(async (id, options) => (await work()).approve(id, options));
  approvals
    .command('refuse')
    .aliases(['no', 'discard', 'deny'])
    .description('Refuse one (or discard the change). Needs no terminal')
    .argument(...ID)
    .option('--json', 'Print JSON')
    .action(async (id, options) => (await work()).refuse(id, options));
  return approvals;
};

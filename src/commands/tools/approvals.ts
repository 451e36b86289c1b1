import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { jsonOption } from '../options.ts';

const work = (): Promise<typeof import('./answer.ts')> => import('./answer.ts');

const ID = ['[id]', 'the approval id or its request id; may be left out when only one waits'] as const;

export const approvalsCommand = (): CommandUnknownOpts => {
  const approvals = new Command('approvals').description('list and answer what waits for a person');
  approvals
    .command('list', { isDefault: true })
    .description('list what waits, oldest first')
    .option('--json', 'print JSON, with the whole source and arguments')
    .action(async (options) => (await work()).list(options));
  approvals
    .command('show')
    .description('print everything that one approval covers')
    .argument(...ID)
    .addOption(jsonOption())
    .action(async (id, options) => (await work()).show(id, options));
  approvals
    .command('approve')
    .aliases(['yes', 'keep'])
    .description('show one in full, then ask you to approve it (or to keep the change). Needs a terminal')
    .argument(...ID)
    .option('--always', 'give the lasting answer, where one is offered')
    .addOption(jsonOption())
    .action(async (id, options) => (await work()).approve(id, options));
  approvals
    .command('refuse')
    .aliases(['no', 'discard', 'deny'])
    .description('refuse one (or discard the change). Needs no terminal')
    .argument(...ID)
    .addOption(jsonOption())
    .action(async (id, options) => (await work()).refuse(id, options));
  return approvals;
};

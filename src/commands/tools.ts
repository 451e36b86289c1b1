import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { approvalsCommand } from './tools/approvals.ts';
import { lockCommands } from './tools/lock.ts';
import { toolsCommand } from './tools/saved.ts';

export const commands = (): CommandUnknownOpts[] => [toolsCommand(), approvalsCommand(), ...lockCommands()];

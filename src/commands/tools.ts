import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { approvalsCommand } from './tools/approvals.ts';
import { lockCommands } from './tools/lock.ts';

export const commands = (): CommandUnknownOpts[] => [approvalsCommand(), ...lockCommands()];

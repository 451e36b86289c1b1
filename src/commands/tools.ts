import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { approvalsCommand } from './tools/approvals.ts';

export const commands = (): CommandUnknownOpts[] => [approvalsCommand()];

import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import { TOOLSETS, type Toolset } from '../mcp/toolsets.ts';
import { clientCommands } from './clients.ts';
import { numberIn, oneOf, revitOption, splitList } from './options.ts';

export const commands = (): CommandUnknownOpts[] => {
  const mcp = new Command('mcp')
    .summary('serve MCP on stdio, or register the server with a client')
    .description('The MCP server, on stdio. Clients start it; register it with "mcp install".')
    .addOption(revitOption())
    .option('--toolsets <list>', `the tools to offer, from ${TOOLSETS.join(',')} (default: all)`, parseToolsets)
    .option('--wait <seconds>', 'answer "running" to a call that takes longer', numberIn(0, 86_400), 50)
    .action(async ({ revit, toolsets = [...TOOLSETS], wait }) => {
      (await import('../mcp/server.ts')).serve({ revit, toolsets, waitS: wait });
    });
  for (const command of clientCommands()) mcp.addCommand(command);
  // `install` has a --revit of its own.
  return [mcp.enablePositionalOptions()];
};

const parseToolsets = (text: string): Toolset[] => splitList(text.trim() || '?').map(oneOf(TOOLSETS));

// Evaluated by the build, so that a starting server lists its tools without loading any of them.
import type { Tool } from '@modelcontextprotocol/server';
import { listTool } from './listing.ts';
import { loadToolset, TOOLSETS, type Toolset } from './toolsets.ts';

export const catalog: { toolset: Toolset; tools: Tool[] }[] = await Promise.all(
  TOOLSETS.map(async (toolset) => ({ toolset, tools: (await loadToolset(toolset)).map(listTool) })),
);

import type { Tool } from './tool.ts';

export const TOOLSETS = ['core', 'code', 'hosts', 'workflows'] as const;

export type Toolset = (typeof TOOLSETS)[number];

type Family = { tools: Tool[] };

/** Each toolset's files of tools. A call loads files only until it finds its tool, so the busiest come first. */
const FAMILIES: Record<Toolset, (() => Promise<Family>)[]> = {
  core: [
    (): Promise<Family> => import('./tools/runs.ts'),
    (): Promise<Family> => import('./tools/model.ts'),
    (): Promise<Family> => import('./tools/knowledge.ts'),
  ],
  code: [(): Promise<Family> => import('./tools/saved.ts')],
  hosts: [(): Promise<Family> => import('./tools/hosts.ts')],
  workflows: [(): Promise<Family> => import('./tools/workflows.ts')],
};

export const loadToolset = async (toolset: Toolset): Promise<Tool[]> =>
  (await Promise.all(FAMILIES[toolset].map((load) => load()))).flatMap(({ tools }) => tools);

export const loadTool = async (toolset: Toolset | undefined, name: string): Promise<Tool> => {
  for (const load of toolset ? FAMILIES[toolset] : []) {
    const tool = (await load()).tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
  }
  throw new Error(`${name} is listed, but not declared`);
};

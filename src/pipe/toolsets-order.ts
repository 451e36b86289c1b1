// What passes between a person's command and the practice host about toolset folders.
import * as z from 'zod';

/** A method of the practice host's own. It is no tool, so no agent can load a folder. */
export const TOOLSETS_METHOD = 'practice/toolsets';

/** `load` reads the saved folders afresh, and `adding` with them. */
export const toolsetsOrderSchema = z.object({ action: z.enum(['list', 'load']), adding: z.string().optional() });

const names = z.array(z.string());
const folderReportSchema = z.object({ folder: z.string(), tools: names, resources: names, problems: names });

export const toolsetsReportSchema = z.object({ folders: z.array(folderReportSchema) });

export type ToolsetsOrder = z.infer<typeof toolsetsOrderSchema>;
export type FolderReport = z.infer<typeof folderReportSchema>;

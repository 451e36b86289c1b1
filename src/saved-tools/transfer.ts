import * as z from 'zod';
import { errorMessage, Failure } from '../platform/errors.ts';
import { isJsonObject, parseJson } from '../platform/json.ts';
import { safeLine } from '../platform/text.ts';
import { validate } from '../platform/validate.ts';
import { invalid } from './checks.ts';
import { type Definition, type Draft, defineTool, draftOf } from './definition.ts';
import type { SavedTool } from './store-files.ts';

/** Holds no signature, author or date, so it approves nothing and names nobody. */
export const exportTools = (tools: SavedTool[]): { version: 1; tools: (Draft & { revision: string })[] } => ({
  version: 1,
  tools: tools.map((tool) => ({ ...draftOf(tool), revision: tool.revision })),
});

/** Lines that name a user's folder or a share, which should be looked at before a tool leaves the office. */
export const privatePathLines = (tool: SavedTool): number[] =>
  tool.code.split('\n').flatMap((line, index) => (PRIVATE_PATH.test(line) ? index + 1 : []));

export type Imported = { definition: Definition; edited: boolean };

/** Reads an export, one bare definition, or a revision file of any store. Every tool is checked before any is saved. */
export const readImport = async (text: string, source: string): Promise<Imported[]> => {
  const imported: Imported[] = [];
  for (const { revision, ...draft } of draftsIn(text, source)) {
    const definition = await defineTool(draft).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      const name = safeLine(String(draft.name ?? `tool ${imported.length + 1}`).slice(0, 48));
      throw new Failure(error.type, `${source}, ${name}: ${error.message}`, error.details);
    });
    if (imported.some((other) => other.definition.name === definition.name)) {
      throw invalid(`${source} holds ${definition.name} twice. Remove one.`);
    }
    imported.push({ definition, edited: revision !== undefined && revision !== definition.revision });
  }
  return imported;
};

const PRIVATE_PATH = /\b[a-z]:[\\/]+users[\\/]|["']\\{2,4}[\w.$-]+\\|["']\/(home|users)\//i;

const draftSchema = z.record(z.string(), z.unknown());
const exportSchema = z.strictObject({
  version: z.literal(1, 'must be the number 1; for a higher one, upgrade pyrevit-tui'),
  tools: z.array(draftSchema).min(1).max(200),
});

const draftsIn = (text: string, source: string): Record<string, unknown>[] => {
  let content: unknown;
  try {
    content = parseJson(text);
  } catch (error) {
    throw invalid(`${source} is not JSON (${errorMessage(error)}). For a script, use: pyrevit-tui tools save`);
  }
  if (isJsonObject(content) && isJsonObject(content.tool)) {
    const { name, description, parameters, code, mode, engine, revision, testedRevitYears } = content.tool;
    return [{ name, description, parameters, code, mode, engine, revision, tested_revit_years: testedRevitYears }];
  }
  return isJsonObject(content) && 'code' in content ? [content] : validate(exportSchema, content, source).tools;
};

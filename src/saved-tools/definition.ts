import * as z from 'zod';
import { sha256 } from '../platform/digest.ts';
import { Failure } from '../platform/errors.ts';
import { stringifyJson } from '../platform/json.ts';
import { declaredEngine } from '../platform/python-source.ts';
import { validate } from '../platform/validate.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { invalid, refuseHidden, refuseOver } from './checks.ts';
import { checkParameters } from './parameters.ts';
import type { SavedTool } from './store-files.ts';

/** A checked tool that nobody has approved yet. */
export type Definition = Omit<SavedTool, 'replacedRevision' | 'created' | 'author' | 'approvedVia'>;

/** A tool as its author gives it. */
export type Draft = z.input<typeof draftSchema>;

/** Normalises first, so that what is checked, hashed, shown and run is one text. Nothing is run. */
export const defineTool = async (given: unknown): Promise<Definition> => {
  const draft = validate(draftSchema, given, 'The tool');
  const source = draft.code.replace(/\r\n?/g, '\n');
  const description = draft.description.replace(/\r\n?/g, '\n');
  const code = `${source.trim()}\n`;
  if (code === '\n') throw invalid('code is empty. Give the Python source.');
  refuseOver(256, code, 'code');
  refuseHidden(source.replace(/^\uFEFF/, ''), 'code');
  refuseHidden(description, 'description');
  const content = {
    name: draft.name,
    description: description.trim(),
    parameters: stringifyJson(checkParameters(draft.parameters)),
    code,
    mode: draft.mode,
    engine: draft.engine ?? declaredEngine(source) ?? readAgentConfig().engine,
    testedRevitYears: [...new Set(draft.tested_revit_years)].sort(),
  };
  const linesDropped = source.slice(0, source.length - source.trimStart().length).split('\n').length - 1;
  const checked = await checkSyntax(content, linesDropped);
  return { ...content, revision: sha256(JSON.stringify(content)), checked };
};

/** What `defineTool` takes to arrive at this tool again. */
export const draftOf = (tool: Definition): Draft => ({
  name: tool.name,
  description: tool.description,
  parameters: checkParameters(tool.parameters),
  code: tool.code,
  mode: tool.mode,
  engine: tool.engine,
  tested_revit_years: tool.testedRevitYears,
});

export const FIRST_YEAR = 2022;
export const LAST_YEAR = 2027;

const YEARS = `must be a year from ${FIRST_YEAR} to ${LAST_YEAR}`;

const draftSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9_]{2,47}$/, 'must be 3 to 48 of a-z, 0-9 and _, starting with a letter, such as count_walls'),
  description: z.string().refine((text) => text.trim() && [...text].length <= 4000, 'must be 1 to 4000 characters'),
  parameters: z.unknown().optional(),
  code: z.string(),
  mode: z.enum(['read', 'action']).default('action'),
  engine: z.enum(['ironpython', 'cpython']).optional(),
  tested_revit_years: z.array(z.int(YEARS).min(FIRST_YEAR, YEARS).max(LAST_YEAR, YEARS)).default([]),
});

/** Returns the words for what was established. Lines are counted as in the text that was given. */
const checkSyntax = async (tool: Pick<Definition, 'code' | 'engine'>, linesDropped: number): Promise<string> => {
  const { findSyntaxError } = await import('../knowledge/python/check.ts');
  const { findUnsupportedSyntax } = await import('../knowledge/python/dialects.ts');
  const refuse = (faults: { line: number; column: number; message: string }[]): Failure => {
    const diagnostics = faults.map(({ line, column, message }) => ({ line: line + linesDropped, column, message }));
    const words = diagnostics.map(({ line, column, message }) => `line ${line}, column ${column}: ${message}`);
    return new Failure('syntax_error', `Nothing was saved. Mend the code: ${words.join('; ')}`, { diagnostics });
  };
  const fault = findSyntaxError(tool.code);
  if (fault) throw refuse([fault]);

  // Which IronPython is attached differs from Revit to Revit, so a tool need only fit one of them.
  const results = DIALECTS[tool.engine].map(([dialect, label]) => ({
    label,
    faults: findUnsupportedSyntax(tool.code, dialect).map(({ line, column, feature, rewrite }) => {
      return { line, column, message: `${label} does not accept ${feature}: ${rewrite}` };
    }),
  }));
  const fitting = results.filter(({ faults }) => faults.length === 0).map(({ label }) => label);
  if (fitting.length === 0) throw refuse(results.at(-1)?.faults ?? []);
  return `grammar only, for ${fitting.join(' and ')}; not compiled or run in Revit`;
};

const DIALECTS = {
  ironpython: [
    ['2.7', 'IronPython 2.7'],
    ['3.4', 'IronPython 3.4'],
  ],
  cpython: [['3', 'CPython 3']],
} as const;

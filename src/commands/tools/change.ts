import { Failure } from '../../platform/errors.ts';
import { declaredEngine } from '../../platform/python-source.ts';
import { findRevision, findTool, listRevisions } from '../../saved-tools/catalog.ts';
import { invalid } from '../../saved-tools/checks.ts';
import { type Draft, defineTool, draftOf } from '../../saved-tools/definition.ts';
import { deleteTool, restoreTool } from '../../saved-tools/delete.ts';
import { draftFromRun } from '../../saved-tools/from-run.ts';
import { saveTool } from '../../saved-tools/save.ts';
import { readImport } from '../../saved-tools/transfer.ts';
import { askAtCommandLine } from '../approval.ts';
import { asCommandLine } from '../caller.ts';
import { readJsonOption, readScript, readSource } from '../input.ts';
import { EXIT, printAs, tell } from '../output.ts';

type Options = { json?: boolean };

type SaveOptions = Options &
  Partial<Pick<Draft, 'description' | 'mode' | 'engine'>> & {
    from?: string;
    revision?: string;
    parameters?: string;
    tested?: string;
  };

export const save = async (name: string, file: string | undefined, options: SaveOptions): Promise<void> => {
  const base = await startingPoint(name, file, options);
  const code = file === undefined ? base?.code : await readScript(file);
  if (code === undefined) throw invalid(`${name} is new. Name its Python file, or a run with --from.`);
  const description = options.description ?? base?.description;
  if (description === undefined) throw invalid(`Say what ${name} does, with --description.`);
  const definition = await defineTool({
    name,
    description,
    code,
    parameters: options.parameters ? await readJsonOption('--parameters', options.parameters) : base?.parameters,
    mode: options.mode ?? base?.mode,
    engine: options.engine ?? (file === undefined ? undefined : declaredEngine(code)) ?? base?.engine,
    // Years that were tested with other source say nothing of this one.
    tested_revit_years:
      options.tested?.match(/[^\s,;]+/g)?.map(Number) ??
      (file === undefined && options.tested === undefined ? base?.tested_revit_years : []),
  });
  const { requestId, tool, summary } = await asCommandLine('revit_save_tool', (caller) =>
    saveTool(caller, definition, askAtCommandLine),
  );
  printAs(options, { request_id: requestId, summary, tool }, () => summary);
};

export const remove = async (name: string, options: Options): Promise<void> => {
  const { requestId, summary } = await asCommandLine('revit_delete_tool', (caller) =>
    deleteTool(caller, name, askAtCommandLine),
  );
  printAs(options, { request_id: requestId, summary }, () => summary);
};

export const restore = async (name: string, options: Options): Promise<void> => {
  const { requestId, summary } = await asCommandLine('revit_save_tool', (caller) =>
    restoreTool(caller, name, askAtCommandLine),
  );
  printAs(options, { request_id: requestId, summary }, () => summary);
};

export const importFile = async (file: string, options: Options): Promise<void> => {
  const results: { name: string; revision: string; result: 'saved' | 'unchanged' | 'refused' }[] = [];
  for (const { definition, edited } of await readImport(await readSource(file), file)) {
    const { name, revision } = definition;
    const current = findTool(name);
    if (typeof current === 'object' && current.revision === revision) {
      results.push({ name, revision, result: 'unchanged' });
      continue;
    }
    const origin = { 'Imported from': edited ? `${file}, where it was edited after export` : file };
    try {
      tell(
        (await asCommandLine('revit_save_tool', (caller) => saveTool(caller, definition, askAtCommandLine, origin)))
          .summary,
      );
      results.push({ name, revision, result: 'saved' });
    } catch (error) {
      // A no to one tool is no answer about the next.
      if (!(error instanceof Failure && error.type === 'not_approved' && error.details.channel)) throw error;
      results.push({ name, revision, result: 'refused' });
      process.exitCode = EXIT.nothingRan;
    }
  }
  printAs(options, { tools: results }, ({ tools }) => tools.map(({ name, result }) => `${name}: ${result}`).join('\n'));
};

const startingPoint = async (
  name: string,
  file: string | undefined,
  options: SaveOptions,
): Promise<Draft | undefined> => {
  if (file !== undefined && (options.from ?? options.revision)) {
    throw invalid('Give the source once: a file, --from or --revision.');
  }
  if (options.from) return draftFromRun(options.from, { inferParameters: !options.parameters });
  if (options.revision) return draftOf(findRevision(listRevisions(name), options.revision));
  const current = findTool(name);
  return typeof current === 'object' ? draftOf(current) : undefined;
};

import { writeFileSync } from 'node:fs';
import { describeQuestion } from '../../approvals/describe.ts';
import { stringifyJson } from '../../platform/json.ts';
import { asciiJsonText, count } from '../../platform/text.ts';
import { checkGate } from '../../requests/gate.ts';
import {
  type Catalog,
  findRevision,
  getTool,
  HOW_TO_SAVE,
  listRevisions,
  listTools,
  shortRevision,
  withoutSource,
} from '../../saved-tools/catalog.ts';
import { invalid } from '../../saved-tools/checks.ts';
import type { SavedTool } from '../../saved-tools/store-files.ts';
import { print, printAs, printJson, printSource, printSourceAs, tell } from '../output.ts';
import { formatTable } from '../table.ts';

type Options = { json?: boolean };

export const list = (options: Options): void => {
  checkGate({ tool: 'revit_list_tools', access: 'read' });
  const catalog = listTools();
  printAs(options, { ...catalog, tools: catalog.tools.map(withoutSource) }, () => describeCatalog(catalog));
};

export const show = async (
  name: string,
  options: Options & { revision?: string; diff?: boolean; source?: boolean },
): Promise<void> => {
  checkGate({ tool: 'revit_get_tool', access: 'read' });
  const { diffTools, toolFacts } = await import('../../saved-tools/review.ts');
  const revisions = listRevisions(name);
  const tool = findRevision(revisions, options.revision);
  if (options.source) return printSourceAs(options, { code: tool.code }, ({ code }) => code.trimEnd());
  if (options.diff) {
    const before = revisions.find(({ revision }) => revision === tool.replacedRevision);
    const diff = before ? diffTools(before, tool) : null;
    return printSourceAs(options, { diff }, () => diff ?? 'No earlier revision is kept to compare it with.');
  }
  if (options.json) return printJson({ tool, revisions: revisions.map(withoutSource) });
  const rows = revisions.map(({ revision, created, author }, index) => {
    return [`  ${shortRevision(revision)}`, created, author, index === 0 ? 'active' : 'replaced'];
  });
  printSource(describeQuestion({ kind: 'saved_tool', title: name, facts: toolFacts(tool), source: tool.code }));
  print(`\nRevisions:\n${formatTable(rows)}`);
};

export const exportFile = async (names: string[], options: Options & { output?: string }): Promise<void> => {
  checkGate({ tool: 'revit_get_tool', access: 'read' });
  const { exportTools, privatePathLines } = await import('../../saved-tools/transfer.ts');
  const catalog =
    names.length > 0 ? { tools: [...new Set(names)].map((name) => getTool(name)), invalid: [] } : listTools();
  for (const { name } of catalog.invalid) tell(`${name} is not approved, and is left out.`);
  if (catalog.tools.length === 0) throw invalid(`There is nothing to export. ${HOW_TO_SAVE}`);
  for (const tool of catalog.tools) {
    const lines = privatePathLines(tool);
    if (lines.length > 0)
      tell(`${tool.name} names a private path on line ${lines.join(', ')}. Look before you share it.`);
  }
  const content = exportTools(catalog.tools);
  // Windows PowerShell's `>` reads our output in the OEM code page, which only ASCII survives.
  if (!options.output) return printSource(asciiJsonText(stringifyJson(content, 2)));
  writeFileSync(options.output, `${stringifyJson(content, 2)}\n`, { flag: 'wx' });
  const written = { file: options.output, tools: content.tools.map(({ name, revision }) => ({ name, revision })) };
  printAs(options, written, ({ file, tools }) => `Exported ${count(tools.length, 'tool')} to ${file}.`);
};

const describeCatalog = ({ tools, invalid: damaged }: Catalog): string => {
  if (tools.length + damaged.length === 0) return `No tool is saved yet. ${HOW_TO_SAVE}`;
  return formatTable([
    ['NAME', 'MODE', 'REVISION', 'TESTED', 'SAVED', 'REPLACED', 'DESCRIPTION'],
    ...tools.map(describeRow),
    ...damaged.map(({ name, reason }) => [name, reason, '', '', '', '', 'Cannot run. Save it again, or delete it.']),
  ]);
};

const describeRow = (tool: SavedTool): string[] => [
  tool.name,
  tool.mode,
  shortRevision(tool.revision),
  tool.testedRevitYears.join(',') || '-',
  tool.created.slice(0, 10),
  shortRevision(tool.replacedRevision ?? '-'),
  tool.description.replace(/^(.{79}).{2,}$/su, '$1…'),
];

// What a person is shown of a tool.
import { structuredPatch } from 'diff';
import { shortRevision } from './catalog.ts';
import type { Definition } from './definition.ts';
import { describeField, toolFields } from './parameters.ts';
import type { SavedTool } from './store-files.ts';

const DIFF_LIMIT = 2000;

/** The whole definition but its source, by label. */
export const toolFacts = (tool: Definition | SavedTool): Record<string, string> => ({
  Description: tool.description,
  Mode: tool.mode === 'read' ? 'read (cannot change the model)' : 'action (can change the model)',
  Engine: tool.engine,
  ...Object.fromEntries(
    toolFields(tool).map((field) => [
      `Parameter ${field.name}`,
      [describeField(field), field.description].filter(Boolean).join('. '),
    ]),
  ),
  'Tested in Revit': tool.testedRevitYears.join(', ') || 'no year is claimed',
  Revision: shortRevision(tool.revision),
  Syntax: tool.checked,
  ...('created' in tool && { Saved: `${tool.created} by ${tool.author}, ${describeChannel(tool.approvedVia)}` }),
  ...('created' in tool && tool.replacedRevision && { History: describeReplacement(tool) }),
});

/** "Replaced <old hash> on <date>", or nothing for a first revision. */
export const describeReplacement = ({ replacedRevision, created }: SavedTool): string =>
  replacedRevision ? `Replaced ${shortRevision(replacedRevision)} on ${created.slice(0, 10)}` : '';

/** A unified diff of source, then of everything else. */
export const diffTools = (before: Definition, after: Definition): string =>
  [diffText('source', before.code, after.code), diffText('definition', outline(before), outline(after))]
    .flat()
    .join('\n');

const describeChannel = (channel: string): string =>
  channel === 'chat_token' ? 'confirmed by a chat token, which is no proof of a person' : `approved by ${channel}`;

const outline = (tool: Definition): string => {
  const { Revision: _revision, Syntax: _syntax, Saved: _saved, History: _history, ...facts } = toolFacts(tool);
  return Object.entries(facts)
    .map(([label, value]) => `${label}: ${value}\n`)
    .join('');
};

const diffText = (what: string, before: string, after: string): string[] => {
  if (before === after) return [];
  const patch = structuredPatch(what, what, before, after, '', '', { context: 3, maxEditLength: DIFF_LIMIT });
  if (!patch) return [`@@ ${what}: over ${DIFF_LIMIT} lines differ, so read it as new @@`];
  return patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@ ${what}`,
    ...hunk.lines,
  ]);
};

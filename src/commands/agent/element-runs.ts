import { describeElement, elementLines } from '../../changes/text.ts';
import { Failure } from '../../platform/errors.ts';
import { safeLine } from '../../platform/text.ts';
import { formatTime } from '../../platform/time.ts';
import { summaryOf } from '../../requests/details.ts';
import { byDocument, ELEMENT_SCOPE, type ElementChange, historyOfElement } from '../../requests/element-history.ts';
import { parseElementId } from '../../requests/element-index.ts';
import type { Filter } from '../../requests/filter.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { print, printJson, tell } from '../output.ts';

export const elementRuns = (given: string, filter: Filter, limit: number, json?: boolean): void => {
  const id = parseElementId(given);
  if (id === undefined)
    throw new Failure(
      'invalid_params',
      `--element takes one element id, a whole number as in Revit's "IDs of Selection". "${given.slice(0, 80)}" is not one.`,
    );
  const changes = historyOfElement(id, filter, limit);
  if (json)
    printJson(
      changes.map(({ entry, document, element }) => ({ ...summaryOf(entry), document_path: document, element })),
    );
  else if (changes.length === 0) tell(`No recorded run changed element ${id}. ${ELEMENT_SCOPE}`);
  else print(byDocument(changes).map(documentText).join('\n\n'));
  if (changes.length === limit) tell(`These are the latest ${limit}. --limit gives more.`);
};

const documentText = ([document, changes]: [string, ElementChange[]]): string =>
  [
    ...changes.slice(0, 1).map(({ element }) => `${describeElement(element)}  in ${document}`),
    ...changes.flatMap(({ entry, element }) => [
      `  ${[formatTime(entry.at), entry.id, entry.client, verdictOf(entry).word, entry.title].join('  ')}`,
      ...elementLines(element).map((line) => `      ${line}`),
    ]),
  ]
    .map(safeLine)
    .join('\n');

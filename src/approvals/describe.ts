import { stringifyJson } from '../platform/json.ts';
import { safeJsonText, safeLine, safeText } from '../platform/text.ts';
import type { Question } from './question.ts';

export type Section = { label: string; format: 'facts' | 'json' | 'diff' | 'python'; text: string };

/** Everything that a person must be able to read before answering: whole, and safe for a terminal. */
export const questionSections = (question: Question): Section[] => {
  const facts = Object.entries({ 'Asked by': question.client, Request: question.request_id, ...question.facts })
    .flatMap(([label, value]) => (value ? safeLine(`${label}: ${value}`) : []))
    .join('\n');
  const sections: Section[] = [
    { label: 'Details', format: 'facts', text: facts },
    { label: 'Arguments', format: 'json', text: showJson(question.arguments) },
    question.values
      ? { label: 'Changes', format: 'diff', text: safeText(question.values) }
      : { label: 'Changes', format: 'json', text: showJson(question.changes) },
    { label: 'Difference from the current one', format: 'diff', text: safeText(question.diff ?? '').trimEnd() },
    { label: 'Source', format: 'python', text: safeText(question.source ?? '').trimEnd() },
  ];
  return sections.filter(({ text }) => text !== '');
};

/** The same as plain text. Content is indented, so that it cannot pass for a heading. */
export const describeQuestion = (question: Question): string =>
  [
    safeLine(question.title),
    ...questionSections(question).map(({ label, text }) => `${label}:\n${text.replace(/^/gm, '  ')}`),
  ].join('\n\n');

export const answerLabels = ({ kind }: Question): { yes: string; no: string } =>
  kind === 'keep_discard' ? { yes: 'Keep', no: 'Discard' } : { yes: 'Approve', no: 'Refuse' };

const showJson = (value: unknown): string => (value === undefined ? '' : safeJsonText(stringifyJson(value, 2)));

import { answerLabels, questionSections, type Section } from '../../approvals/describe.ts';
import { answerApproval } from '../../approvals/pending.ts';
import type { Answer, PendingApproval } from '../../approvals/question.ts';
import { splitIdComment } from '../../records/id-comment.ts';
import { readRunResponse } from '../../records/run-response.ts';
import { diff, type Fact, facts, paragraph, python, section, stack } from '../kit/blocks.ts';
import { jsonText } from '../kit/json.ts';
import type { Lines } from '../kit/pager.ts';
import { changeBlocks } from '../runs/changes.ts';
import type { Choice } from '../shell/answers.ts';
import { choose } from '../shell/dialog.ts';
import type { Notice } from '../shell/store.ts';

/** Shows the whole question, with No as the default, and passes the answer on. */
export const askAbout = async (
  approval: PendingApproval,
  options: { isUnexpected: boolean; signal: AbortSignal },
): Promise<Notice | undefined> => {
  const { yes, no } = answerLabels(approval);
  const choices: Choice<Answer['choice']>[] = [
    { key: 'n', label: no, value: 'no' },
    { key: 'y', label: yes, value: 'yes' },
    ...(approval.extra ? [{ key: 'A', label: approval.extra, value: 'extra' } as const] : []),
  ];
  const sections = await Promise.all(questionSections(approval).map((part) => drawSection(part, approval)));
  if (options.signal.aborted) return undefined;
  const title = approval.kind === 'keep_discard' ? 'Keep this change?' : 'Approve this?';
  const body = stack(paragraph(approval.title, 'strong'), ...sections);
  const choice = await choose({ title, body, choices, border: 'person', leave: 'later', ...options });
  if (!choice) return undefined;
  await answerApproval(approval.id, { choice, channel: 'console' });
  return {
    text: `${choices.find(({ value }) => value === choice)?.label}: ${approval.title}`,
    style: choice === 'no' ? 'muted' : 'good',
    cli: `approvals ${choice === 'no' ? 'refuse' : 'approve'} ${approval.id}`,
  };
};

const drawSection = async ({ label, format, text }: Section, { kind, changes }: PendingApproval): Promise<Lines> => {
  if (format === 'facts') return facts(text.split('\n').map(splitFact));
  if (label === 'Changes') return stack(...changeBlocks(readRunResponse({ changes })));
  if (format === 'python')
    return section(label, await python(kind === 'keep_discard' ? splitIdComment(text).script : text));
  return section(label, format === 'diff' ? diff(text) : jsonText(text));
};

const splitFact = (row: string): Fact => [row.slice(0, row.indexOf(': ')), row.slice(row.indexOf(': ') + 2)];

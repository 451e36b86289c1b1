import type { ReactNode } from 'react';
import { answerLabels, type Section as Part, questionSections } from '../../approvals/describe.ts';
import { answerApproval } from '../../approvals/pending.ts';
import type { Answer, PendingApproval } from '../../approvals/question.ts';
import { readRunResponse } from '../../records/run-response.ts';
import { Diff, type Fact, Facts, JsonText, Paragraph, Section, Stack } from '../components/document.tsx';
import { Python } from '../components/python.tsx';
import type { Content } from '../panels/panel.ts';
import { TabsPanel } from '../panels/tabs-panel.tsx';
import { Changes, categoryCounts, changeCounts, changeGroups } from '../runs/changes.tsx';
import type { Choice } from '../shell/answers.ts';
import { choose } from '../shell/dialog.tsx';
import type { Notice } from '../shell/store.ts';
import { muted, toned } from '../text/words.ts';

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
  if (options.signal.aborted) return undefined;
  const title = approval.kind === 'keep_discard' ? 'Keep this change?' : 'Approve this?';
  const choice = await choose({ title, body: bodyOf(approval), choices, tone: 'person', leave: 'later', ...options });
  if (!choice) return undefined;
  await answerApproval(approval.id, { choice, channel: 'console' });
  return {
    text: `${choices.find(({ value }) => value === choice)?.label}: ${approval.title}`,
    tone: choice === 'no' ? 'muted' : 'good',
    cli: `approvals ${choice === 'no' ? 'refuse' : 'approve'} ${approval.id}`,
  };
};

const bodyOf = (approval: PendingApproval): Content => {
  const { kind, title, client, changes } = approval;
  const whole = (
    <Stack>
      <Paragraph tone="strong">{title}</Paragraph>
      {questionSections(approval).map((part) => (
        <QuestionPart key={part.label} part={part} approval={approval} />
      ))}
    </Stack>
  );
  const run = readRunResponse({ changes });
  if (kind !== 'keep_discard' || !changeCounts(run)) return whole;
  const heading = [[toned(title, 'strong'), client && muted(`  from ${client}`)], muted(categoryCounts(run))];
  return new TabsPanel({ Changes: changeGroups(run, heading), 'Script and details': whole });
};

const QuestionPart = ({ part, approval }: { part: Part; approval: PendingApproval }): ReactNode => {
  const { label, format, text } = part;
  if (format === 'facts') return <Facts facts={text.split('\n').map(splitFact)} />;
  if (label === 'Changes') return <Changes run={readRunResponse({ changes: approval.changes })} />;
  return (
    <Section title={label}>
      {format === 'python' && <Python>{text}</Python>}
      {format === 'diff' && <Diff>{text}</Diff>}
      {format === 'json' && <JsonText>{text}</JsonText>}
    </Section>
  );
};

const splitFact = (row: string): Fact => [row.slice(0, row.indexOf(': ')), row.slice(row.indexOf(': ') + 2)];

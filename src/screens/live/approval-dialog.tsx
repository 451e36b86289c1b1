import type { ReactNode } from 'react';
import { answerLabels, type Section as Part, questionSections } from '../../approvals/describe.ts';
import { answerApproval } from '../../approvals/pending.ts';
import type { Answer, PendingApproval } from '../../approvals/question.ts';
import { changesAskedAbout } from '../../requests/keep-question.ts';
import { reviewOf } from '../changes/review.tsx';
import { countWords, DOT } from '../changes/words.ts';
import { Diff, type Fact, Facts, JsonText, Paragraph, Section, Stack } from '../components/document.tsx';
import { Python } from '../components/python.tsx';
import type { Content } from '../panels/panel.ts';
import { TabsPanel } from '../panels/tabs-panel.tsx';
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
  const { title, client, facts } = approval;
  const changes = changesAskedAbout(approval);
  const whole = (
    <Stack>
      <Paragraph tone="strong">{title}</Paragraph>
      {questionSections(changes ? { ...approval, changes: undefined } : approval).map((part) => (
        <QuestionPart key={part.label} part={part} />
      ))}
    </Stack>
  );
  if (!changes) return whole;
  const heading = [
    [toned(title, 'strong'), client && muted(`  from ${client}`), facts?.Document && muted(`  in ${facts.Document}`)],
    [countWords(changes), changes.document && !changes.preview && [DOT, muted('not previewed')]],
    ...(facts?.Warnings ? [toned(`Revit warns: ${facts.Warnings}`, 'warning')] : []),
    ...(facts?.Caution ? [toned(facts.Caution, 'warning')] : []),
  ];
  return new TabsPanel({ Changes: reviewOf(changes, heading), 'Script and details': whole });
};

const QuestionPart = ({ part }: { part: Part }): ReactNode => {
  const { label, format, text } = part;
  if (format === 'facts') return <Facts facts={text.split('\n').map(splitFact)} />;
  return (
    <Section title={label}>
      {format === 'python' && <Python>{text}</Python>}
      {format === 'diff' && <Diff>{text}</Diff>}
      {format === 'json' && <JsonText>{text}</JsonText>}
    </Section>
  );
};

const splitFact = (row: string): Fact => [row.slice(0, row.indexOf(': ')), row.slice(row.indexOf(': ') + 2)];

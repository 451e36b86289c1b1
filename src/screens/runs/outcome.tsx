// How a run ended, as the Runs and Events screens and a tool's preview tell it.

import type { ReactNode } from 'react';
import { count } from '../../platform/text.ts';
import { describeFailure, type RunResponse } from '../../records/run-response.ts';
import type { Entry } from '../../requests/entry.ts';
import { describeBlocked, describeDialog } from '../../requests/report.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { Bullets, Line, Paragraph, Section, Stack, Tight } from '../components/document.tsx';
import type { Content } from '../panels/panel.ts';
import { TabsPanel } from '../panels/tabs-panel.tsx';
import { chip, toned } from '../text/words.ts';
import { changesTab } from './changes.tsx';
import type { RunRecord } from './record.ts';

export const Verdict = ({ entry, sentence }: { entry: Entry; sentence: string }): ReactNode => {
  const { word, tone } = verdictOf(entry);
  return (
    <Tight>
      <Line hang={word.length + 3}>{[chip(word.toUpperCase(), tone), ' ', toned(entry.title, 'strong')]}</Line>
      <Paragraph tone={tone === 'alarm' || tone === 'person' ? tone : 'plain'}>{sentence}</Paragraph>
    </Tight>
  );
};

export const Issues = ({ run }: { run: RunResponse }): ReactNode => (
  <>
    <Bullets title="Dialogs" items={run.dialogs.map(describeDialog)} tone="warning" />
    <Bullets title="Blocked operations" items={run.blocked.map(describeBlocked)} tone="bad" />
    <Bullets title="Failures" items={run.failures.map(describeFailure)} tone="bad" />
    <Bullets title="Warnings" items={run.warnings} tone="warning" />
  </>
);

export const ErrorAndHint = ({ record, withTraceback }: { record: RunRecord; withTraceback?: boolean }): ReactNode => {
  const [{ error, hint }, raised] = [record.details, record.run.error];
  const at = failingLine(record.run);
  // A refusal is in the run's record too.
  const isRepeated = error && raised && error.message.startsWith(raised.message) && error.error === raised.type;
  return (
    <>
      <Section title="Error">
        {error && <Paragraph tone="bad">{`${error.error}: ${error.message}`}</Paragraph>}
        {raised && !isRepeated && (
          <Paragraph tone="bad">{`${raised.type}: ${raised.message}${at ? ` (line ${at})` : ''}`}</Paragraph>
        )}
        {withTraceback && raised?.traceback && <Paragraph tone="muted">{raised.traceback}</Paragraph>}
      </Section>
      <Section title="Hint">{hint && <Paragraph>{hint}</Paragraph>}</Section>
    </>
  );
};

/** What a person reads before running for real what was previewed. */
export const previewOf = (entry: Entry, record: RunRecord): Content => {
  const outcome = (
    <Stack>
      <Verdict entry={entry} sentence={record.details.verdict} />
      <Issues run={record.run} />
    </Stack>
  );
  if (!record.details.change_record?.total) return outcome;
  const { failures, dialogs, blocked, warnings } = record.run;
  const issues = failures.length + dialogs.length + blocked.length + warnings.length;
  const changes = changesTab(record, entry, [record.details.verdict]);
  return issues > 0 ? new TabsPanel({ [count(issues, 'issue')]: outcome, Changes: changes }) : changes;
};

/** The innermost frame that is the script's own. */
export const failingLine = ({ error }: RunResponse): number | undefined => {
  const frames = [...(error?.traceback ?? '').matchAll(/File "<agent[^"]*>", line (\d+)/g)];
  return Number(frames.at(-1)?.[1]) || undefined;
};

import type { ReactNode } from 'react';
import { formatTime } from '../../platform/time.ts';
import type { Entry } from '../../requests/entry.ts';
import { factsOf, supportFactsOf } from '../../requests/report.ts';
import { mayHaveChangedModel } from '../../requests/verdict.ts';
import { Each, Facts, JsonSection, Line, Paragraph, Section, Stack } from '../components/document.tsx';
import type { Content } from '../panels/panel.ts';
import type { Tab } from '../shell/screen.ts';
import { muted, type Words } from '../text/words.ts';
import { Changes, categoryCounts, changeCounts, Values } from './changes.tsx';
import { ErrorAndHint, failingLine, Issues, Verdict } from './outcome.tsx';
import { isCapture, pictureFile, type RunRecord, recordOf } from './record.ts';
import { GLIMPSE_LINES, ResultGlimpse, resultOf } from './result.tsx';

export const runTabs = (): Tab<Entry>[] => [
  { name: 'Picture', when: isCapture, load: withRecord(picture) },
  { name: 'Summary', load: withRecord(summary) },
  { name: 'Script', load: withRecord(script) },
  { name: 'Result', load: withRecord(resultOf) },
  {
    name: 'Changes',
    badge: ({ digest }) => sum(digest?.added, digest?.modified, digest?.deleted),
    load: withRecord(changes),
  },
  { name: 'Issues', badge: issueCount, when: hasIssues, load: withRecord(issues) },
  { name: 'Support', load: withRecord(support) },
];

export const issueCount = ({ digest }: Entry): number =>
  sum(digest?.dialogs, digest?.blocked, digest?.failures, digest?.warnings);

const hasIssues = (entry: Entry): boolean => issueCount(entry) > 0 || Boolean(entry.failure ?? entry.digest?.errorType);

const withRecord =
  (show: (record: RunRecord, entry: Entry) => Content | Promise<Content>) =>
  async (entry: Entry): Promise<Content> =>
    show(await recordOf(entry), entry);

const summary = (record: RunRecord, entry: Entry): ReactNode => {
  const { details, run } = record;
  const counts = changeCounts(run);
  return (
    <Stack>
      <Verdict entry={entry} sentence={details.verdict} />
      <ErrorAndHint record={record} />
      <Issues run={run} />
      <Section title="Changes">{counts && <Line>{[counts, muted(`  ${categoryCounts(run)}`)]}</Line>}</Section>
      <Values run={run} most={GLIMPSE_LINES} />
      <ResultGlimpse run={run} />
      <Facts facts={factsOf(entry, details).filter(([label]) => label !== 'Title')} />
    </Stack>
  );
};

const support = ({ details }: RunRecord, entry: Entry): ReactNode => (
  <Stack>
    <Facts facts={supportFactsOf(entry, details)} />
    <Section title={`Timeline, ${formatTime(entry.at).slice(0, 10)}`}>
      <Facts facts={details.timeline.map(({ at, what }) => [formatTime(Date.parse(at)).slice(11), what])} />
    </Section>
  </Stack>
);

const picture = async (record: RunRecord): Promise<Content> =>
  (await import('../panels/picture-panel.tsx')).picturePanel(pictureFile(record));

const script = async ({ details, run }: RunRecord, entry: Entry): Promise<ReactNode> => {
  const { request } = details;
  const { Python } = await import('../components/python.tsx');
  return (
    <Stack>
      {details.script ? (
        <Python failingLine={failingLine(run)}>{details.script}</Python>
      ) : (
        <Paragraph tone="muted">
          {entry.method === 'run' ? 'No script is kept.' : 'This request ran no script.'}
        </Paragraph>
      )}
      <JsonSection
        title="Inputs"
        value={entry.method === 'run' ? (request?.inputs ?? request?.input_names) : request}
      />
    </Stack>
  );
};

const changes = ({ run }: RunRecord, entry: Entry): ReactNode => {
  const counts = changeCounts(run);
  const fate = !mayHaveChangedModel(entry) && muted('  rolled back: none of it is in the model');
  const transactions = (counts && run.changes?.transactions) || [];
  return (
    <Stack>
      <Line>{counts ? [counts, fate] : muted(entry.digest ? 'Nothing changed.' : 'No changes are known.')}</Line>
      <Values run={run} />
      <Changes run={run} />
      <Section title="Transactions">
        {transactions.length > 0 && <Each items={transactions} line={(name): Words => name} />}
      </Section>
      <JsonSection title="Also reported" value={{ ...run.extras, diff: undefined }} />
    </Stack>
  );
};

const issues = (record: RunRecord): ReactNode => (
  <Stack>
    <ErrorAndHint record={record} withTraceback />
    <Issues run={record.run} />
  </Stack>
);

const sum = (...amounts: (number | undefined)[]): number =>
  amounts.reduce<number>((total, amount) => total + (amount ?? 0), 0);

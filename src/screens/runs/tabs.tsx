import type { ReactNode } from 'react';
import { formatTime } from '../../platform/time.ts';
import type { Entry } from '../../requests/entry.ts';
import { kindOf, runsOwnScript } from '../../requests/kinds.ts';
import { factsOf, supportFactsOf } from '../../requests/report.ts';
import { Facts, JsonSection, Paragraph, Section, Stack } from '../components/document.tsx';
import type { Content } from '../panels/panel.ts';
import type { Tab } from '../shell/screen.ts';
import { Changes, changesTab, LiveOutput } from './changes.tsx';
import { ErrorAndHint, failingLine, Issues, Verdict } from './outcome.tsx';
import { isCapture, pictureFile, type RunRecord, recordOf } from './record.ts';
import { ResultGlimpse, resultOf } from './result.tsx';

export const runTabs = (): Tab<Entry>[] => [
  { name: 'Picture', when: isCapture, load: withRecord(picture) },
  { name: 'Summary', load: withRecord(summary) },
  { name: 'Script', load: withRecord(script) },
  { name: 'Result', load: withRecord(resultOf) },
  {
    name: 'Changes',
    badge: ({ digest }) => sum(digest?.added, digest?.modified, digest?.deleted),
    load: withRecord(changesTab),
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
  return (
    <Stack>
      <Verdict entry={entry} sentence={details.verdict} />
      <ErrorAndHint record={record} />
      <Issues run={run} />
      <Changes entry={entry} record={record} />
      <LiveOutput entry={entry} />
      {!runsOwnScript(entry) && <ResultGlimpse run={run} />}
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
  const [{ request }, { isRun }] = [details, kindOf(entry)];
  const { Python } = await import('../components/python.tsx');
  return (
    <Stack>
      {details.script ? (
        <Python failingLine={failingLine(run)}>{details.script}</Python>
      ) : (
        <Paragraph tone="muted">{isRun ? 'No script is kept.' : 'This request ran no script.'}</Paragraph>
      )}
      <JsonSection title="Inputs" value={isRun ? (request?.inputs ?? request?.input_names) : request} />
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

// A run's change record and live output, where the Runs screen shows them.

import { type ReactNode, useEffect, useState } from 'react';
import { offersRevert } from '../../requests/change-record.ts';
import { mayBeInModel } from '../../requests/element-index.ts';
import { type Entry, isOpen } from '../../requests/entry.ts';
import { printedBy } from '../../requests/recording.ts';
import { redact } from '../../settings/redact.ts';
import { ChangesGlimpse, reviewOf } from '../changes/review.tsx';
import { countWords, DOT } from '../changes/words.ts';
import { JsonSection, Line, linesOf, Paragraph, Section, Stack } from '../components/document.tsx';
import { status } from '../live/status.ts';
import type { Content } from '../panels/panel.ts';
import { choose } from '../shell/dialog.tsx';
import { muted, toned, type Words } from '../text/words.ts';
import { type RunRecord, recordOf } from './record.ts';

const GLIMPSE_ROWS = 8;
const WAITING_ROWS = 30;
const LIVE_LINES = 12;
const LIVE_EVERY_MS = 300;

type Props = { entry: Entry; record: RunRecord };

export const hasChanges = ({ digest, waiting, outcome, framed }: Entry): boolean =>
  Boolean(
    digest?.added ||
      digest?.modified ||
      digest?.deleted ||
      waiting === 'keep_discard' ||
      (framed && outcome === 'unknown'),
  );

export const Changes = ({ entry, record: { details, run } }: Props): ReactNode => {
  const changes = details.change_record;
  const isWaiting = entry.waiting === 'keep_discard';
  return (
    <>
      <Section title={isWaiting ? 'What would be kept' : 'Changes'}>
        {changes?.total ? <ChangesGlimpse record={changes} rows={isWaiting ? WAITING_ROWS : GLIMPSE_ROWS} /> : null}
        {offersRevert(entry, changes) && <Line>{toned('R puts the values back.', 'person')}</Line>}
      </Section>
      <JsonSection title="In other models" value={run.changes?.other_documents} />
    </>
  );
};

export const changesTab = ({ details, run }: RunRecord, entry: Entry, above: Words[] = []): Content => {
  const changes = details.change_record;
  if (changes?.total) return reviewOf(changes, [...above, [countWords(changes), fateOf(entry)]]);
  return (
    <Stack>
      <Paragraph tone="muted">{changes?.unavailable ?? nothingOf(entry)}</Paragraph>
      <JsonSection title="Also reported" value={{ ...run.extras, diff: undefined }} />
    </Stack>
  );
};

/** The whole record, as large as the window allows. */
export const showChanges = async (entry: Entry): Promise<undefined> => {
  const body = changesTab(await recordOf(entry), entry, [
    [toned(entry.title, 'strong'), muted(`  from ${entry.client}`)],
  ]);
  const isWaiting = entry.waiting === 'keep_discard';
  const title = isWaiting ? 'What would be kept' : 'What it changed';
  // Once Revit has its answer, this would go on saying that it waits.
  const answered = new AbortController();
  const timer = setInterval(() => isWaiting && !status.open.has(entry.id) && answered.abort(), LIVE_EVERY_MS);
  const tone = isWaiting ? 'person' : 'accent';
  await choose({ title, body, choices: [], leave: 'close', tone, signal: answered.signal });
  clearInterval(timer);
  return undefined;
};

/** The last lines that a running script has printed. */
export const LiveOutput = ({ entry }: { entry: Entry }): ReactNode => {
  const [printed, setPrinted] = useState({ id: '', text: '' });
  useEffect(() => {
    if (!isOpen(entry)) return;
    const read = (): void => {
      const text = redact(linesOf(printedBy(entry)).slice(-LIVE_LINES).join('\n'));
      setPrinted((before) => (before.id === entry.id && before.text === text ? before : { id: entry.id, text }));
    };
    read();
    const timer = setInterval(read, LIVE_EVERY_MS);
    return (): void => clearInterval(timer);
  }, [entry]);
  const text = isOpen(entry) && printed.id === entry.id && printed.text;
  return <Section title="Output so far">{text && <Paragraph>{text}</Paragraph>}</Section>;
};

const fateOf = (entry: Entry): Words => {
  if (entry.waiting === 'keep_discard')
    return [DOT, toned(entry.practice ? 'waits for Keep or Discard' : 'Keep or Discard in Revit', 'person')];
  if (isOpen(entry) || mayBeInModel(entry)) return undefined;
  return [DOT, muted('not kept')];
};

const nothingOf = (entry: Entry): string => {
  if (!entry.digest) return 'No changes are known.';
  return hasChanges(entry) ? 'What it changed is no longer kept.' : 'Nothing changed.';
};

// One element's values over time.
import type { ReactNode } from 'react';
import type { ChangedElement, ElementId } from '../../changes/record.ts';
import { Failure } from '../../platform/errors.ts';
import { formatTime } from '../../platform/time.ts';
import { byDocument, ELEMENT_SCOPE, type ElementChange, historyOfElement } from '../../requests/element-history.ts';
import { parseElementId } from '../../requests/element-index.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { Each, Facts, Line, Paragraph, Section, Stack, Tight } from '../components/document.tsx';
import { Indented } from '../components/scroll-view.tsx';
import { choose } from '../shell/dialog.tsx';
import { fillIn } from '../shell/form.tsx';
import { joined, muted, toned, type Words } from '../text/words.ts';
import { changeWords, DOT, elementWords, valueWords } from './words.ts';

const MAX_RUNS = 200;

/** `typed` is used if it is an id. */
export const findElement = async (typed: string): Promise<undefined> => {
  const id = parseElementId(typed) ?? (await askForId());
  return id === undefined ? undefined : showElement(id);
};

/** `current` is the element in the change that is being read, which may not be kept yet. */
export const showElement = async (id: ElementId, current?: ChangedElement): Promise<undefined> => {
  const changes = historyOfElement(id, {}, MAX_RUNS);
  const body = (
    <Stack>
      {current && (
        <Tight>
          <Line>{elementWords(current)}</Line>
          <Section title="In this change">
            <Values element={current} />
          </Section>
        </Tight>
      )}
      {byDocument(changes).map(([document, ofDocument]) => (
        <Section key={document} title={`Runs that changed it in ${document}`}>
          {!current && <Each items={ofDocument.slice(0, 1)} line={({ element }): Words => elementWords(element)} />}
          {ofDocument.map((change) => (
            <Change key={change.entry.id} {...change} />
          ))}
        </Section>
      ))}
      <Paragraph tone="muted">{`${changes.length === 0 ? 'No kept run is known to have changed it. ' : ''}${ELEMENT_SCOPE}`}</Paragraph>
    </Stack>
  );
  await choose({ title: `Element ${id}`, body, choices: [], leave: 'close' });
  return undefined;
};

const Change = ({ entry, element }: ElementChange): ReactNode => {
  const { word, tone } = verdictOf(entry);
  const who = joined([toned(word, tone === 'plain' ? 'muted' : tone), muted(entry.client), muted(entry.id)], DOT);
  return (
    <Tight>
      <Line hang={2}>{[muted(`${formatTime(entry.at).slice(0, 16)}  `), toned(entry.title, 'strong'), '  ', who]}</Line>
      <Indented>
        <Values element={element} />
      </Indented>
    </Tight>
  );
};

const Values = ({ element }: { element: ChangedElement }): ReactNode =>
  element.change === 'modified' && element.values.length > 0 ? (
    <Facts
      facts={element.values.map((value) => [
        value.name,
        [valueWords(value), value.side_effect && muted('  side effect')],
      ])}
    />
  ) : (
    <Line>{changeWords({ element })}</Line>
  );

const askForId = (): Promise<ElementId | undefined> =>
  fillIn({
    title: 'Who changed an element?',
    submit: 'find',
    fields: [{ name: 'Element id', hint: 'In Revit: Manage, IDs of Selection' }],
    read: (values) => {
      const id = parseElementId(values['Element id'] ?? '');
      if (id === undefined) throw new Failure('invalid_params', 'An element id is one whole number.');
      return id;
    },
  });

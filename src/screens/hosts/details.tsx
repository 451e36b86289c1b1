// What the Revit screen says beside each kind of row.
import type { ReactNode } from 'react';
import { formatTime } from '../../platform/time.ts';
import { readEntry } from '../../requests/journal.ts';
import { verdictOf } from '../../requests/verdict.ts';
import type { Item } from '../../routing/catalog.ts';
import type { HostView } from '../../routing/hosts.ts';
import { Bullets, Each, type Fact, Facts, JsonSection, Paragraph, Section, Stack } from '../components/document.tsx';
import { type HostState, nameOf, status } from '../live/status.ts';
import { muted, toned, type Words } from '../text/words.ts';

export const hostDetails = ({ host, sighting: { context, session, trouble }, queue }: HostState): ReactNode => {
  const waiting = queue.flatMap((id) => status.open.get(id) ?? readEntry(id) ?? []);
  return (
    <Stack>
      <Paragraph tone="strong">{nameOf(host)}</Paragraph>
      {host.practice && (
        <Paragraph tone="muted">
          This is not Revit. It simulates part of the API on an IFC model, and saves nothing.
        </Paragraph>
      )}
      {trouble && (
        <Section title={`Held up at ${formatTime(trouble.at)}`}>
          <Paragraph tone="warning">{trouble.message}</Paragraph>
        </Section>
      )}
      <Section title="Queue">
        <Each
          items={waiting}
          line={(entry): Words => [
            toned(verdictOf(entry).word.padEnd(9), 'wait'),
            entry.title,
            muted(`  ${entry.client}, ${entry.id}`),
          ]}
        />
        {waiting.length === 0 && <Paragraph tone="muted">Nothing of ours is running or waiting.</Paragraph>}
      </Section>
      <Section title={context ? `As it was at ${formatTime(context.at)}` : 'Its model'}>
        {!context && <Paragraph tone="muted">Nobody has asked it yet. r asks.</Paragraph>}
        <Facts
          facts={[
            ['Model', context && (context.document?.title ?? 'none is open')],
            ['File', context?.document?.path],
            ['Open', context && context.open.length > 1 && context.open.map(({ title }) => title).join(', ')],
            ['Policy', context?.policy],
            ['Session', session && [session.state, session.pausedCause].filter(Boolean).join(', ')],
          ]}
        />
      </Section>
    </Stack>
  );
};

export const hostSupport = ({ host, sighting: { context } }: HostState): Fact[] => {
  const { revit_build: build, started = '', clone_path: clone } = host.instance;
  return [
    ['Build', build],
    ['Started', Boolean(Date.parse(started)) && formatTime(Date.parse(started))],
    ['Process id', String(host.pid)],
    [
      'Engine',
      context?.engine && [context.engine, context.python && `Python ${context.python}`].filter(Boolean).join(', '),
    ],
    ['Pipe', host.pipe],
    ['Clone', clone],
    ['Records', host.runsFolder],
  ];
};

export const catalogDetails = ({ host, catalog, problem }: HostView, label: string): ReactNode => (
  <Stack>
    <Paragraph tone="strong">What add-ins offer to agents in {label}</Paragraph>
    <Paragraph tone="bad">{problem}</Paragraph>
    {!host.practice && (
      <Paragraph tone="muted">
        What these tools change cannot be discarded. One that is not marked read-only needs your approval.
      </Paragraph>
    )}
    <Bullets title="Notes" items={catalog?.notes ?? []} tone="warning" />
  </Stack>
);

export const itemDetails = (item: Item, label: string, access: Words): ReactNode => (
  <Stack>
    <Paragraph tone="strong">{item.name}</Paragraph>
    <Facts
      facts={[
        ['In', label],
        ['Access', access],
      ]}
    />
    <Definition item={item} />
  </Stack>
);

export const allowWarning = (item: Item): ReactNode => (
  <Stack>
    <Paragraph tone="warning">
      Agents may then run {item.name} with ANY arguments, unasked, until its definition changes.
    </Paragraph>
    <Definition item={item} />
  </Stack>
);

const Definition = ({ item: { description, schema } }: { item: Item }): ReactNode => (
  <>
    <Section title="Description">{description && <Paragraph>{description}</Paragraph>}</Section>
    <JsonSection title="Arguments" value={schema} />
  </>
);

// A pyRevit host, or the practice host, as a row of the Hosts screen.
import { describeHost } from '../../pipe/instances.ts';
import { formatTime } from '../../platform/time.ts';
import { readEntry } from '../../requests/journal.ts';
import { verdictOf } from '../../requests/verdict.ts';
import { facts, paragraph, section, stack } from '../kit/blocks.ts';
import { fit, line, muted, span } from '../kit/line.ts';
import type { Lines } from '../kit/pager.ts';
import { type HostState, refreshStatus, status } from '../live/status.ts';
import { person } from '../shell/caller.ts';
import { hostLine } from '../shell/header.ts';
import { notify } from '../shell/store.ts';
import type { HostRow } from './row.ts';

export const pyrevitRow = (state: HostState): HostRow => ({
  id: state.host.tag,
  name: String(state.host.pid),
  pyrevit: state,
  line: hostLine(state),
  cli: 'agent status',
  describe: () => describe(state),
});

/** A glance: it gives up at once if an agent has the host. */
export const askForContext = async ({ host }: HostState): Promise<string> => {
  notify({ text: 'Asking the host…', style: 'wait' });
  const { callHost } = await import('../../requests/host-calls.ts');
  const params = { keep_changes: true, start_timeout_s: 2 };
  await callHost(person('get_context'), { host }, 'get_context', params, { glance: true });
  await refreshStatus();
  return 'It answered.';
};

const describe = ({ host, sighting: { context, session, trouble }, queue }: HostState): Lines => {
  const { revit_build: build, started, clone_path: clone } = host.instance;
  const waiting = queue.flatMap((id) => status.open.get(id) ?? readEntry(id) ?? []);
  return stack(
    paragraph(describeHost(host).replace(/^the/, 'The'), 'strong'),
    host.practice &&
      paragraph('This is not Revit. It simulates part of the API on an IFC model, and saves nothing.', 'muted'),
    trouble && section(`Held up at ${formatTime(trouble.at)}`, paragraph(trouble.message, 'warning')),
    section(
      'Queue',
      waiting.map((entry) =>
        line(fit(span(verdictOf(entry).word, 'wait'), 9), entry.title, muted(`  ${entry.client}, ${entry.id}`)),
      ),
      waiting.length === 0 && paragraph('Nothing of ours is running or waiting.', 'muted'),
    ),
    section(
      context ? `As it was at ${formatTime(context.at)}` : 'Context',
      !context && paragraph('Nobody has asked it yet. r asks.', 'muted'),
      facts([
        ['Document', context && (context.document?.title ?? 'none is open')],
        ['Path', context?.document?.path],
        ['Open', context && context.open.length > 1 && context.open.map(({ title }) => title).join(', ')],
        ['Policy', context?.policy],
        ['Engine', context?.engine && `${context.engine} ${context.python ?? ''}`],
        ['Session', session && [session.state, session.pausedCause].filter(Boolean).join(', ')],
      ]),
    ),
    section(
      'Instance',
      facts([
        ['Build', build],
        ['Started', Boolean(Date.parse(started ?? '')) && formatTime(Date.parse(started ?? ''))],
        ['Pipe', host.pipe],
        ['Clone', clone],
        ['Records', host.runsFolder],
      ]),
    ),
  );
};

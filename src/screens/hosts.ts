import { startPractice, stopPractice } from './hosts/practice.ts';
import { askForContext, describePyrevitHost } from './hosts/pyrevit.ts';
import { paragraph, stack } from './kit/blocks.ts';
import { type HostState, onStatus, status } from './live/status.ts';
import { Browser, type View } from './shell/browser.ts';
import { hostLine } from './shell/header.ts';
import { Rows } from './shell/rows.ts';

const rows = new Rows(() => status.hosts);

export const view: View = new Browser<HostState>({
  title: 'Hosts',
  enter: () => rows.refresh() ?? onStatus(rows.refresh),
  items: () => rows.items,
  idOf: ({ host }) => host.tag,
  nameOf: ({ host }) => String(host.pid),
  row: hostLine,
  tabs: [{ name: 'Host', load: describePyrevitHost }],
  cli: () => 'agent status',
  empty: () =>
    stack(
      paragraph('No host is running.', 'strong'),
      paragraph(
        'Start Revit with pyRevit 7.0 or later, or press s for the practice host, which needs no Revit. If Revit is running, 6 Doctor says why it is not here.',
        'muted',
      ),
    ),
  actions: [
    {
      keys: ['r'],
      label: 'ask it',
      help: 'Ask it for its context now',
      cli: 'agent context --revit=<id>',
      run: askForContext,
    },
    {
      keys: ['x'],
      label: 'stop',
      help: 'Stop the practice host',
      when: ({ host }) => host.practice,
      run: ({ host }) => stopPractice(host),
    },
  ],
  keys: [
    {
      keys: ['s'],
      label: 'start practice host',
      help: 'Start the practice host',
      cli: 'practice',
      when: () => !status.hosts.some(({ host }) => host.practice),
      run: startPractice,
    },
  ],
});

// A pyRevit host, or the practice host, as a row of the Revit screen.
import { type HostState, refreshStatus } from '../live/status.ts';
import { hostLine } from '../live/summary.ts';
import { person } from '../shell/caller.ts';
import { notify } from '../shell/store.ts';
import { hostDetails, hostSupport } from './details.tsx';
import type { HostRow } from './row.ts';

export const pyrevitRow = (state: HostState): HostRow => ({
  id: state.host.tag,
  name: String(state.host.pid),
  pyrevit: state,
  words: hostLine(state),
  cli: 'agent status',
  describe: () => hostDetails(state),
  support: hostSupport(state),
});

/** A glance: it gives up at once if an agent has the host. */
export const askForContext = async ({ host }: HostState): Promise<string> => {
  notify({ text: 'Asking…', tone: 'wait' });
  const { perform } = await import('../../requests/perform.ts');
  const params = { keep_changes: true, start_timeout_s: 2 };
  await perform(person('get_context'), { kind: 'call', at: { host }, method: 'get_context', params, glance: true });
  await refreshStatus();
  return 'It answered.';
};

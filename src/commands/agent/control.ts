import { describeHost, discoverHosts, type Host } from '../../pipe/instances.ts';
import { selectHost } from '../../pipe/select.ts';
import { asFailure } from '../../platform/errors.ts';
import { count } from '../../platform/text.ts';
import { CANCEL_WORDS, cancelRequest } from '../../requests/cancel.ts';
import { findEntry } from '../../requests/lookup.ts';
import { pause, resume } from '../../requests/pause.ts';
import { perform } from '../../requests/perform.ts';
import { showElementsOf } from '../../requests/revisit.ts';
import { asCommandLine } from '../caller.ts';
import { EXIT, printAs } from '../output.ts';

type Json = { json?: boolean };

export const cancel = async (id: string, options: Json): Promise<void> => {
  const entry = await findEntry(id);
  const result = cancelRequest(entry);
  printAs(options, { request_id: entry.id, result }, () => `${entry.id}: ${CANCEL_WORDS[result]}`);
  if (result === 'not_stoppable' || result === 'ended') process.exitCode = EXIT.failed;
};

export const select = async (id: string, options: Json & { isolate?: boolean }): Promise<void> => {
  const entry = await findEntry(id);
  const action = options.isolate ? 'isolate' : 'select';
  const { response } = await asCommandLine('show_elements', (caller) => showElementsOf(caller, entry, action));
  printAs(
    options,
    response,
    () => `${options.isolate ? 'Isolated' : 'Selected'} ${count(Number(response.count ?? 0), 'element')}.`,
  );
};

export const pauseAgents = async (options: Json & { session?: boolean; revit?: string }): Promise<void> => {
  pause();
  const hosts = options.session ? await discoverHosts() : [];
  const chosen =
    options.session && options.revit ? [selectHost(hosts, options.revit)] : hosts.filter((host) => !host.practice);
  const sessions = await Promise.all(chosen.map(pauseSession));
  printAs(options, { paused: true, sessions }, () =>
    [
      'Paused. Requests wait, for ten minutes at most, until: pyrevit-tui agent resume',
      ...sessions.map(({ message }) => message),
    ].join('\n'),
  );
};

export const resumeAgents = (options: Json): void => {
  resume();
  printAs(options, { paused: false }, () => 'Resumed. A session that is paused in Revit can be resumed only there.');
};

const pauseSession = async (host: Host): Promise<{ pid: number; paused: boolean; message: string }> => {
  const report = (paused: boolean, text: string): { pid: number; paused: boolean; message: string } => ({
    pid: host.pid,
    paused,
    message: `${describeHost(host)}: ${text}`,
  });
  try {
    const job = { kind: 'call', at: { host }, method: 'pause_session', glance: true } as const;
    const { response } = await perform({ client: 'cli', tool: 'pause_session' }, job);
    const isPaused = response.state === 'paused';
    return report(
      isPaused,
      isPaused ? 'its session is paused, and only Revit can resume it.' : `its session is ${response.state}.`,
    );
  } catch (error) {
    const { type, message } = asFailure(error);
    return report(
      false,
      type === 'method_not_found' ? 'it has no sessions, so other programs can still reach it.' : message,
    );
  }
};

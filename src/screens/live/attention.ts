import type { Host } from '../../pipe/instances.ts';
import { count } from '../../platform/text.ts';
import type { Entry } from '../../requests/entry.ts';
import { kindOf, LOOSEN } from '../../requests/kinds.ts';
import { verdictOf } from '../../requests/verdict.ts';
import type { Ground } from '../text/theme.ts';
import { ageOf } from '../text/times.ts';
import { type HostState, nameOf, status } from './status.ts';

/** Something that holds a request up, or that a person must know. */
export type Alert = {
  /** The bell rings once for each. */
  id: string;
  label: string;
  text: string;
  hint?: string;
  ground: Ground;
  runId?: string;
  isSilent?: boolean;
};

const TROUBLES: Record<string, string> = {
  revit_busy: 'REVIT IS BUSY',
  session_inactive: 'NO SESSION',
  agent_disabled: 'AGENTS OFF',
};
// Long enough for a person to come back to the desk.
const TROUBLE_SHOWN_MS = 30 * 60_000;

const dismissed = new Map<string, number>();
let rung = new Set<string>();

/** The gravest first, but old alarms do not crowd out what waits now. */
export const alerts = (): Alert[] => [
  ...[...status.alarms.values()].slice(0, 1).map(alarmAlert),
  ...status.approvals.map(
    ({ id, kind, title, client }): Alert => ({
      id,
      label: kind === 'keep_discard' ? 'KEEP OR DISCARD?' : 'APPROVE?',
      text: `${title}${client ? ` (${client})` : ''}`,
      hint: 'a answers',
      ground: 'person',
    }),
  ),
  ...[...status.open.values()].flatMap(promptAlert),
  ...[...status.alarms.values()].slice(1).map(alarmAlert),
  ...status.hosts.flatMap(troubleAlert),
  ...(status.isPaused ? [pauseAlert()] : []),
];

export const firstAlert = (): Alert | undefined => alerts().find(({ runId }) => runId);

/** What only tells of the past is put away, all at once. What still waits cannot. */
export const dismissAlerts = (): void => {
  status.alarms.clear();
  for (const { host, sighting } of status.hosts) dismissed.set(host.tag, sighting.trouble?.at ?? 0);
};

/** True once for each alert that has come up. */
export const shouldRing = (): boolean => {
  const before = rung;
  rung = new Set(alerts().flatMap(({ id, isSilent }) => (isSilent ? [] : id)));
  return [...rung].some((id) => !before.has(id));
};

const alarmAlert = (entry: Entry): Alert => ({
  id: `alarm ${entry.id}`,
  label: entry.method === LOOSEN ? 'LOOSENED' : 'CHECK THE MODEL',
  text: `${entry.title}: ${verdictOf(entry).sentence}`,
  hint: `a shows · Esc${status.alarms.size > 1 ? ` clears all ${status.alarms.size}` : ''}`,
  ground: 'alarm',
  runId: entry.id,
});

/** The practice host's prompt comes as an approval. A real Revit's is answered only there. */
const promptAlert = (entry: Entry): Alert[] => {
  if (entry.practice || entry.outcome !== 'running') return [];
  const alert = { id: `prompt ${entry.id}`, hint: 'a shows', ground: 'person', runId: entry.id } as const;
  const { host, sighting } = status.hosts.find((state) => state.host.tag === entry.host?.tag) ?? {};
  const title = `${host ? whichHost(host) : ''}${entry.title}`;
  if (entry.waiting === 'keep_discard')
    return [{ ...alert, label: 'KEEP OR DISCARD IN REVIT', text: title, hint: 'a shows its values' }];
  const mayAsk = [status.config?.policy, sighting?.context?.policy].includes('ask');
  const mayPrompt = host && !host.later && kindOf(entry).name === 'modify' && mayAsk && !entry.isInScript;
  return mayPrompt
    ? [{ ...alert, label: 'LOOK AT REVIT', text: `${title} is running, or waits for Keep/Discard` }]
    : [];
};

const troubleAlert = ({ host, sighting: { trouble } }: HostState): Alert[] => {
  if (!trouble || dismissed.get(host.tag) === trouble.at || Date.now() - trouble.at > TROUBLE_SHOWN_MS) return [];
  // The practice host is busy while its own question waits, which is already shown.
  if (host.practice && status.approvals.length > 0) return [];
  const label = TROUBLES[trouble.type] ?? trouble.type.replaceAll('_', ' ').toUpperCase();
  const hint = `${ageOf(trouble.at)} · Esc`;
  return [
    {
      id: `${host.tag} ${trouble.type}`,
      label,
      text: `${whichHost(host)}${adviceFor(trouble)}`,
      hint,
      ground: 'person',
    },
  ];
};

const whichHost = (host: Host): string => (status.hosts.length > 1 ? `${nameOf(host)}: ` : '');

/** The host's message is written for the agent, and names the dialog too late for a narrow window. */
const adviceFor = ({ type, message }: { type: string; message: string }): string => {
  const windows = message.match(/Open Revit windows: ('.*')\./)?.[1];
  if (windows) return `Open: ${windows}. Close any dialog and finish any command.`;
  return type === 'session_inactive' ? "Start a session in Revit's agent panel." : message;
};

const pauseAlert = (): Alert => {
  const held = [...status.open.values()].filter(({ outcome }) => outcome === 'queued').length;
  const text = held > 0 ? `${count(held, 'request')} held` : 'New requests will be held';
  return { id: 'paused', label: 'PAUSED', text, hint: 'p resumes', ground: 'wait', isSilent: true };
};

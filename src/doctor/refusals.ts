import { describeHost, type Host } from '../pipe/instances.ts';
import { type Check, fault, type Link, note } from './check.ts';

type Meaning = [link: Link, code: string, summary: string, fix: string];

const PAUSED: Meaning = [
  'session',
  'session_paused',
  'The agent session in HOST is paused.',
  'Resume it in the agent panel in Revit.',
];

const MEANINGS: Record<string, Meaning> = {
  wrong_pipe_server: [
    'pipe',
    'wrong_pipe_server',
    'Another process serves the pipe of HOST.',
    'End that program, then restart Revit.',
  ],
  pipe_denied: [
    'pipe',
    'pipe_denied',
    'The pipe of HOST does not admit this logon.',
    'Use the account and the desktop session that run Revit, with both elevated or neither.',
  ],
  pipe_taken: [
    'pipe',
    'pipe_taken',
    'Another program is holding the pipe of HOST.',
    "Answer any Keep/Discard prompt in Revit, or let that program's run end.",
  ],
  no_revit: ['revit', 'revit_closed', 'The process of HOST has just ended.', 'Start Revit, and open a model.'],
  agent_disabled: [
    'host',
    'host_disabled',
    'The agent host in HOST has been switched off.',
    'Run pyrevit-tui configs agent enable',
  ],
  host_not_ready: ['model', 'host_not_ready', 'The host in HOST is still starting.', 'Wait until Revit has loaded.'],
  revit_busy: [
    'model',
    'revit_busy',
    'A dialog, a command or a run keeps HOST busy.',
    'Close the dialog or finish the command in Revit.',
  ],
  session_inactive: [
    'session',
    'no_session',
    'No agent session has been started in HOST.',
    'Start one in the agent panel in Revit.',
  ],
  paused_by_user: PAUSED,
  paused_by_host: PAUSED,
  paused_by_agent: PAUSED,
  document_not_in_session: [
    'session',
    'document_not_in_session',
    'The active model of HOST is not in the agent session.',
    'Add it in the agent panel in Revit.',
  ],
};

/** Our own gate's refusals, which say nothing of the host. */
export const isGateRefusal = (type: string): boolean => ['read_only', 'policy_blocked'].includes(type);

/** The host's `message` names the dialog, and may name a model. */
export const explainRefusal = (type: string, host: Host, message?: string): Check => {
  if (isGateRefusal(type))
    return note('pipe', 'not_asked', `The lock or a policy forbids asking ${describeHost(host)}.`);
  const unknown: Meaning = ['pipe', 'no_answer', `No usable answer came from HOST (${type}).`, 'Restart Revit.'];
  const [link, code, summary, fix] = (Object.hasOwn(MEANINGS, type) && MEANINGS[type]) || unknown;
  return fault(link, code, summary.replace('HOST', describeHost(host)), { detail: message, fix });
};

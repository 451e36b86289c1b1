import { optional } from './params.mjs';
import { hex, Refusal, revit, since, utcNow } from './state.mjs';

const session = {
  start: 'user',
  state: 'inactive',
  id: null,
  automatic: false,
  documents: null,
  started: null,
  paused_cause: null,
  paused_reason: null,
  pending_request: null,
  declined_request: null,
  last_ended: null,
};

export const sessionStatus = () => {
  const members = revit.documents.filter((document) => document.in_session).map(({ key, title }) => ({ key, title }));
  return { ...session, documents: session.state === 'inactive' ? null : members };
};

export const sessionMethods = {
  session_status: sessionStatus,
  request_session: (params) => {
    const reason = optional(params, 'reason', 'string', null);
    if (reason?.length > 300) throw new Refusal('invalid_params', "'reason' is longer than 300 characters.");
    const requested = session.state !== 'active';
    if (requested) Object.assign(session, { pending_request: { reason, requested: utcNow() }, declined_request: null });
    return { requested, session: sessionStatus() };
  },
  pause_session: () => {
    if (session.state === 'active') pause('agent');
    return sessionStatus();
  },
  end_session: () => {
    if (session.start === 'auto') throw new Refusal('session_locked', 'Sessions start automatically here.');
    end('ended_by_client');
    return sessionStatus();
  },
};

/** What the person at the agent panel can do. */
export const panel = {
  active: () => begin(),
  auto: () => Object.assign(begin(), { start: 'auto', automatic: true }),
  inactive: () => end('ended_in_revit'),
  paused: () => pause(null),
  panel_hidden: () => pause('panel_hidden'),
  declined: () => {
    const request = session.pending_request ?? { reason: null, requested: utcNow() };
    Object.assign(session, { pending_request: null, declined_request: { ...request, declined: utcNow() } });
  },
};

export const checkSession = () => {
  if (!since('K') || session.state === 'active') return;
  if (session.state === 'inactive') throw new Refusal('session_inactive', 'No agent session is active in Revit.');
  const by = { null: 'user', agent: 'agent' }[session.paused_cause] ?? 'host';
  throw new Refusal(`paused_by_${by}`, 'The agent session is paused.');
};

const begin = () =>
  Object.assign(session, {
    state: 'active',
    id: session.id ?? hex(12),
    started: session.started ?? utcNow(),
    paused_cause: null,
    pending_request: null,
    declined_request: null,
  });

const pause = (cause) => Object.assign(begin(), { state: 'paused', paused_cause: cause });

const end = (reason) => {
  if (session.id)
    session.last_ended = { id: session.id, document: revit.active?.title ?? null, reason, ended: utcNow() };
  Object.assign(session, { state: 'inactive', id: null, started: null, paused_cause: null });
};

// What each host last said of itself. The console shows this instead of asking, which could starve an agent.
import * as z from 'zod';
import { type DocumentRef, documentSchema, documentsIn, isSameFile } from '../pipe/documents.ts';
import type { Host } from '../pipe/instances.ts';
import type { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { isAlive } from '../platform/processes.ts';
import { jsonFiles, STORES, storePath } from '../platform/stores.ts';
import { traced } from '../platform/trace.ts';
import { hostMethod } from './kinds.ts';

const text = z.string().optional().catch(undefined);
const sessionSchema = z.object({ state: z.string(), paused_cause: text }).optional().catch(undefined);

const answerSchema = z.object({
  session: sessionSchema,
  agent: z
    .object({ policy: text, session: sessionSchema, reckless: z.boolean().optional() })
    .optional()
    .catch(undefined),
  scripting: z.object({ default_engine: text, default_python: text }).optional().catch(undefined),
});

const sightingSchema = z.object({
  /** From the last `get_context`. */
  context: z
    .object({
      at: z.number(),
      document: documentSchema.optional(),
      open: z.array(documentSchema),
      policy: text,
      reckless: z.boolean().optional(),
      engine: text,
      python: text,
    })
    .optional(),
  /** Documents that were open once and are not now, the latest first. */
  closed: z.array(documentSchema).optional(),
  /** Its year, or `practice`. */
  hostVersion: text,
  /** Only hosts with sessions have one. */
  session: z.object({ at: z.number(), state: z.string(), pausedCause: text }).optional(),
  /** When Revit last refused a request because a person was doing something in it. */
  busyAt: z.number().optional(),
  /** The last refusal that a person has to clear, such as a dialog; gone once Revit answers again. */
  trouble: z.object({ at: z.number(), type: z.string(), message: z.string() }).optional(),
});

export type Sighting = z.infer<typeof sightingSchema>;

const TROUBLE = /^(revit_busy|agent_disabled|session_inactive|paused_by_\w+|wrong_pipe_server|pipe_denied)$/;
const REFRESH_MS = 5000;

const MAX_CLOSED = 100;

const sightings = jsonFiles(STORES.sightings, sightingSchema);

export const sightingsFolder = (): string => storePath(STORES.sightings);

export const readSighting = (host: { tag: string }): Sighting => sightings.read(nameOf(host)) ?? {};

/** What is open in this Revit, and every other file that it, or one of its year that has exited, was seen to hold. */
export const documentsEverSeen = (host: Host): DocumentRef[] => {
  const own = readSighting(host);
  const exited = [...sightings.readAll()].flatMap(([name, sighting]) =>
    sighting.hostVersion === host.version && !host.practice && !isAlive(name.replace(/\..*/, '')) ? sighting : [],
  );
  const earlier = [
    ...(own.closed ?? []),
    ...exited.flatMap(({ context, closed = [] }) => [...(context?.open ?? []), ...closed]),
  ];
  return withOthers(own.context?.open ?? [], earlier);
};

export const noteAnswer = (host: Host, method: string, answer: JsonObject): void => {
  const at = Date.now();
  const facts = answerSchema.parse(
    /^(session_status|(pause|end)_session)$/.test(method) ? { session: answer } : answer,
  );
  const session = facts.session ?? facts.agent?.session;
  const news: Sighting = hostMethod(method).mainThread ? { trouble: undefined } : {};
  if (session) news.session = { at, state: session.state, pausedCause: session.paused_cause };
  if (method === 'get_context') {
    const { active: document, open } = documentsIn(answer);
    const { policy, reckless } = facts.agent ?? {};
    const { default_engine: engine, default_python: python } = facts.scripting ?? {};
    news.context = { at, document, open, policy, reckless, engine, python };
    const { context, closed = [] } = readSighting(host);
    news.closed = withOthers(open, [...(context?.open ?? []), ...closed]).slice(open.length, open.length + MAX_CLOSED);
    news.hostVersion = host.version;
  }
  update(host, news);
};

export const noteRefusal = (host: { tag: string }, { type, message, details }: Failure): void => {
  if (!TROUBLE.test(type)) return;
  const at = Date.now();
  const state = type === 'session_inactive' ? 'inactive' : type.startsWith('paused_by') && 'paused';
  update(host, {
    trouble: { at, type, message: message.slice(0, 1000) },
    ...(state && { session: { at, state } }),
    ...(type === 'revit_busy' && details.outcome === 'not_run' && { busyAt: at }),
  });
};

const update = (host: { tag: string }, news: Sighting): void => {
  const before = readSighting(host);
  const after = { ...before, ...news };
  // Times are compared coarsely, so a stream of requests does not rewrite the file for each.
  const coarse = (sighting: Sighting): string =>
    JSON.stringify([sighting.context, sighting.session, sighting.trouble, sighting.busyAt], (key, value) =>
      key === 'at' ? Math.floor(value / REFRESH_MS) : value,
    );
  if (coarse(before) === coarse(after)) return;
  traced('Noting what a host said', () => sightings.write(nameOf(host), after, { fsync: false }));
};

/** `open`, then each other file once. A key that is no longer in use must not be sent. */
const withOthers = (open: DocumentRef[], others: DocumentRef[]): DocumentRef[] => {
  const all = [...open];
  for (const other of others)
    if (!all.some((known) => isSameFile(known, other))) all.push({ ...other, key: undefined });
  return all;
};

const nameOf = ({ tag }: { tag: string }): string => `${tag}.v1.json`;

// Every host that serves a DevToolsMcp pipe, as this process knows them. Nothing is opened until somebody looks.

import { type DevtoolsPipe, listDevtoolsPipes, pipeBirth } from '../pipe/devtools.ts';
import { sha256 } from '../platform/digest.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { isAlive, processTag } from '../platform/processes.ts';
import { labelOf, type RoutedHost } from './catalog.ts';
import { type HostView, Link, POLL_MS } from './link.ts';

export type { HostView };

// How long a look waits for one host, counted from when it was asked, so that later looks do not wait again.
const PATIENCE_MS = 1000;
const PATIENCE_WITH_BAD_HOST_MS = 50;
const SETTLE_MS = 20;

const known = new Map<string, { link: Link; birth: string }>();

/** The live hosts, the practice host last. */
export const findLinks = (): Link[] => {
  const found = listDevtoolsPipes().flatMap((pipe) => linkTo(pipe) ?? []);
  for (const [pipe, { link }] of known) if (!found.includes(link)) forget(pipe);
  return found.sort((a, b) => Number(a.host.practice) - Number(b.host.practice) || a.host.pid - b.host.pid);
};

/** Undefined when the process in the pipe's name is gone. */
export const linkTo = (pipe: DevtoolsPipe): Link | undefined => {
  const before = known.get(pipe.pipe);
  if (before?.link.isConnected) return before.link;
  const birth = pipeBirth(pipe.pipe);
  if (before?.birth === birth && isAlive(before.link.host.tag)) return before.link;
  forget(pipe.pipe);
  const tag = processTag(pipe.pid);
  if (!isAlive(tag)) return undefined;
  const link = new Link({ ...pipe, tag, identity: sha256(`${pipe.pipe} ${tag} ${birth}`) });
  known.set(pipe.pipe, { link, birth });
  return link;
};

/** Brings the catalogs up to date. A slow host is left `loading`, or with its last catalog, and holds no other up. */
export const viewHosts = async (links: Link[]): Promise<HostView[]> => {
  // Loading the client is our own time, and must not use up a host's.
  if (links.some((link) => !link.isConnected)) await import('./connection.ts');
  for (const link of links) link.freshen();
  if (links.some((link) => link.reading)) await Promise.all(links.map(waitBriefly));
  // With nothing to show, waiting delays nobody.
  for (;;) {
    const firsts = links.flatMap(({ reading, failure }) => (reading && !failure ? reading.done : []));
    if (firsts.length === 0 || links.some((link) => link.catalog)) return links.map((link) => link.view);
    await Promise.race(firsts);
  }
};

/** The hosts that `selector` names: a pid, a year, a program such as AutoCAD, both of those, or `practice`. */
export const selectLinks = (links: Link[], selector: string = ''): Link[] => {
  if (!selector.trim()) return links;
  const byPid = links.filter(({ host }) => String(host.pid) === selector.trim());
  const chosen = byPid.length > 0 ? byPid : links.filter(({ host }) => fits(host, selector));
  if (chosen.length > 0) return chosen;
  const running = links.map(({ host }) => labelOf(host)).join(', ');
  const next = running ? `Choose from: ${running}.` : NO_HOSTS;
  throw new Failure('no_host', `No host matches "${selector.slice(0, 80)}". ${next}`, { outcome: 'not_sent' });
};

export const fits = ({ app, version, pid }: RoutedHost, selector: string): boolean =>
  selector
    .toLowerCase()
    .match(/\S+/g)
    ?.every((word) => [app.toLowerCase(), version.toLowerCase(), String(pid)].includes(word)) ?? true;

export const NO_HOSTS =
  'No RevitDevTool host is running. It is an add-in of its own, apart from pyRevit; pyrevit-tui practice simulates one.';

/** Calls back at once, and then whenever a host or its catalog changes. Holds a connection to each until stopped. */
export const watchHostCatalogs = (onChange: (views: HostView[], problem?: string) => void): (() => void) => {
  let links: Link[] = [];
  let problem: string | undefined;
  let shown: unknown[] | undefined;
  let soon: NodeJS.Timeout | undefined;
  const report = (): void => {
    soon = undefined;
    // One that failed waits for the next pass, or it would be asked without end.
    for (const link of links) if (!link.failure) link.freshen();
    const views = links.map((link) => link.view);
    const facts = [problem, ...views.flatMap((view) => [view.host, view.catalog, view.problem, view.updates])];
    if (facts.length === shown?.length && facts.every((fact, at) => fact === shown?.[at])) return;
    shown = facts;
    onChange(views, problem);
  };
  const reportSoon = (): void => {
    soon ??= setTimeout(report, SETTLE_MS);
  };
  const detach = (): void => {
    for (const link of links) link.onChange = undefined;
    clearTimeout(soon);
  };
  const pass = (): void => {
    detach();
    try {
      [links, problem] = [findLinks(), undefined];
    } catch (error) {
      [links, problem] = [[], asFailure(error).message];
    }
    for (const link of links) {
      link.onChange = reportSoon;
      link.freshen();
    }
    report();
  };
  pass();
  const timer = setInterval(pass, POLL_MS / 2);
  return (): void => {
    clearInterval(timer);
    detach();
    for (const link of links) link.release();
  };
};

/** Gives every connection back, so that a command can end. */
export const closeLinks = (): void => {
  for (const pipe of known.keys()) forget(pipe);
};

const forget = (pipe: string): void => {
  known.get(pipe)?.link.close();
  known.delete(pipe);
};

const waitBriefly = async ({ reading, failure, tookMs }: Link): Promise<void> => {
  const patience = failure || tookMs > PATIENCE_MS ? PATIENCE_WITH_BAD_HOST_MS : PATIENCE_MS;
  const left = (reading?.since ?? 0) + patience - performance.now();
  if (!reading || left <= 0) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, left);
    void reading.done.then(() => resolve(clearTimeout(timer)));
  });
};

import { count } from '../platform/text.ts';

/** The chain from this account to an agent, in the order in which it is walked. */
export type Link =
  | 'account'
  | 'home'
  | 'pyrevit'
  | 'config'
  | 'host'
  | 'revit'
  | 'pipe'
  | 'session'
  | 'model'
  | 'policy'
  | 'pause'
  | 'clients';

export type Check = {
  link: Link;
  /** A `fault` keeps an agent from working as the user expects. A `warning` does not, yet. */
  state: 'ok' | 'note' | 'warning' | 'fault';
  /** Stable, for scripts. */
  code: string;
  summary: string;
  /** Whatever comes from a model, a person or another program's config. A support bundle leaves it out. */
  detail?: string;
  fix?: string;
  /** The host that it is about. */
  pid?: number;
};

export type Diagnosis = { healthy: boolean; first?: Check; checks: Check[] };

type Make = (link: Link, code: string, summary: string, more?: Pick<Check, 'detail' | 'fix' | 'pid'>) => Check;

const maker =
  (state: Check['state']): Make =>
  (link, code, summary, more): Check => ({ link, state, code, summary, ...more });

export const ok: Make = maker('ok');
export const note: Make = maker('note');
export const warning: Make = maker('warning');
export const fault: Make = maker('fault');

/** The closing words: the first broken link and its one fix. */
export const conclude = ({ first, checks }: Diagnosis): string => {
  if (first) return `First broken link: ${first.summary}\nFix: ${first.fix}`;
  const warnings = checks.filter(({ state }) => state === 'warning').length;
  return warnings > 0 ? `No link is broken, but see the ${count(warnings, 'warning')} above.` : 'No link is broken.';
};

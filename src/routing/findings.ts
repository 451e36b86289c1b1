// A search as agents and scripts get it.
import type { JsonObject } from '../platform/json.ts';
import { type Item, type Kind, labelOf } from './catalog.ts';
import { findLinks, fits, type HostView, NO_HOSTS, selectLinks, viewHosts } from './hosts.ts';
import type { Link } from './link.ts';
import { searchCatalogs, signatureOf } from './search.ts';

export type Search = {
  query?: string;
  host?: string;
  /** A server's `--revit`. It chooses among Revits and the practice host, and leaves other programs in. */
  defaultRevit?: string;
  kind?: Kind;
  limit?: number;
  schema?: boolean;
};

export type Hit = {
  id: string;
  name: string;
  kind?: Kind;
  host: string;
  practice?: true;
  read_only: boolean;
  description: string;
  arguments?: Record<string, string>;
  schema?: JsonObject;
};

export type Findings = { hits: Hit[]; total: number; problems?: string[]; note?: string; available?: string[] };

const DEFAULT_LIMIT = 8;
const MAX_DESCRIPTION = 200;
const MAX_AVAILABLE = 60;

export const searchHosts = async (search: Search): Promise<Findings> => {
  const views = await viewHosts(linksFor(search));
  if (views.length === 0) return { hits: [], total: 0, note: NO_HOSTS };
  const { items, total } = searchCatalogs(views, search.query ?? '', search.limit ?? DEFAULT_LIMIT, search.kind);
  const problems = views.flatMap(problemsOf);
  const others = total === 0 ? searchCatalogs(views, '', MAX_AVAILABLE).items : [];
  return {
    hits: items.map((item) => hitOf(item, search.schema)),
    total,
    problems: problems.length > 0 ? problems : undefined,
    available: others.length > 0 ? [...new Set(others.map(({ name }) => name))] : undefined,
  };
};

export const hitOf = (item: Item, whole: boolean = false): Hit => {
  const { id, name, kind, host, readOnly, schema } = item;
  const description = item.description || item.title || '';
  const signature = whole ? {} : signatureOf(item);
  return {
    id,
    name,
    kind: kind === 'tool' ? undefined : kind,
    host: labelOf(host),
    practice: host.practice || undefined,
    read_only: readOnly,
    description: whole ? description : shorten(description),
    arguments: Object.keys(signature).length > 0 ? signature : undefined,
    schema: whole ? schema : undefined,
  };
};

export const problemsOf = ({ label, state, problem, catalog }: HostView): string[] => [
  ...(state === 'loading' ? [`${label} has not answered yet, so its tools are missing. Look again in a moment.`] : []),
  ...(problem ? [problem] : []),
  ...(catalog?.notes.map((note) => `${label}: ${note}`) ?? []),
];

const linksFor = ({ host: selector, defaultRevit = '' }: Search): Link[] => {
  const links = selectLinks(findLinks(), selector);
  if (selector?.trim() || !defaultRevit) return links;
  // RevitDevTool knows nothing of pyRevit's clones, and each hit names its host.
  if (!/^(\d+|practice)$/i.test(defaultRevit)) return links.filter(({ host }) => !host.practice);
  const isPractice = defaultRevit.toLowerCase() === 'practice';
  return links.filter(({ host }) => fits(host, defaultRevit) || (!isPractice && !/^(revit|practice)$/i.test(host.app)));
};

const shorten = (text: string): string => {
  const line = text
    .slice(0, 4 * MAX_DESCRIPTION)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > MAX_DESCRIPTION ? `${line.slice(0, MAX_DESCRIPTION).replace(/[\ud800-\udbff]$/, '')}…` : line;
};

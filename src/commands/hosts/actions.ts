import { Failure } from '../../platform/errors.ts';
import { stringifyJson } from '../../platform/json.ts';
import { count, safeLine } from '../../platform/text.ts';
import { formatTime } from '../../platform/time.ts';
import { checkGate } from '../../requests/gate.ts';
import { allowTool, disallowTool, isAllowed, listAllowed } from '../../routing/allowed.ts';
import { KINDS, labelOf, parseId, slugOf } from '../../routing/catalog.ts';
import { type Findings, type Hit, hitOf, problemsOf, type Search, searchHosts } from '../../routing/findings.ts';
import { closeLinks, findLinks, type HostView, NO_HOSTS, selectLinks, viewHosts } from '../../routing/hosts.ts';
import { resolveItem } from '../../routing/resolve.ts';
import type { Toolsets } from '../../routing/toolsets.ts';
import { print, printAs, printJson, tell } from '../output.ts';
import { formatTable } from '../table.ts';

type Options = { json?: boolean };

export const list = async (options: Options & { host?: string }): Promise<void> => {
  checkGate({ tool: 'search_host_tools', access: 'read' });
  const views = await viewHosts(selectLinks(findLinks(), options.host));
  if (options.json) return printJson(views.map(jsonOfHost));
  const row = ({ label, state, updates, catalog }: HostView): string[] => [
    label,
    state,
    ...KINDS.map((kind) => String(catalog?.items.filter((item) => item.kind === kind).length ?? '')),
    catalog ? updates : '',
  ];
  const heading = ['HOST', 'STATE', 'TOOLS', 'RESOURCES', 'TEMPLATES', 'UPDATES'];
  print(views.length > 0 ? formatTable([heading, ...views.map(row)]) : NO_HOSTS);
  for (const problem of views.flatMap(problemsOf)) tell(safeLine(problem));
};

export const search = async (query: string, options: Options & Search): Promise<void> => {
  checkGate({ tool: 'search_host_tools', access: 'read' });
  const findings = await searchHosts({ ...options, query });
  printAs(options, findings, describeFindings);
  if (!options.json) for (const problem of findings.problems ?? []) tell(safeLine(problem));
};

export const allow = async (id: string, options: Options): Promise<void> => {
  const { askAtTerminal, requireTerminal } = await import('../approval.ts');
  requireTerminal('Allowing a tool');
  const item = await resolveItem(id);
  if (item.readOnly)
    throw new Failure('invalid_params', `${item.name} is marked read-only, so it runs unasked already.`);
  const title = `Let agents run ${item.name} on ${labelOf(item.host)} unasked, with any arguments, until it changes`;
  if (!(await askAtTerminal({ kind: 'host_tool', title, facts: { 'Its author says': item.description } }, 'Allow')))
    throw new Failure('not_approved', 'You said no, so nothing changed.', { outcome: 'not_sent' });
  allowTool(item);
  allowed(options);
};

export const disallow = (given: string, options: Options): void => {
  const slug = parseId(given)?.slug;
  const named = listAllowed().filter(({ name }) => name.toLowerCase() === given.toLowerCase() || slugOf(name) === slug);
  if (named.length === 0)
    throw new Failure('invalid_params', `No allowed tool is called "${given}". See: pyrevit-tui hosts allowed`);
  for (const allowance of named) disallowTool(allowance);
  allowed(options);
};

export const allowed = (options: Options): void =>
  printAs(options, listAllowed(), (allowances) => {
    const rows = allowances.map(({ name, program, allowed_at }) => [name, program, formatTime(Date.parse(allowed_at))]);
    return rows.length > 0 ? formatTable([['TOOL', 'HOST', 'ALLOWED'], ...rows]) : 'No tool is allowed to run unasked.';
  });

export const printToolsets = (toolsets: Toolsets, options: Options): void => {
  const describe = ({ folder, tools, resources, problems }: Toolsets['folders'][number]): string[] => [
    folder,
    ...(tools.length > 0 ? [`  Tools: ${tools.join(', ')}`] : []),
    ...(resources.length > 0 ? [`  Resources: ${resources.join(', ')}`] : []),
    ...problems.map((problem) => `  Problem: ${problem}`),
  ];
  const none = 'There are no toolset folders. Add one: pyrevit-tui hosts toolsets add <folder>';
  printAs(options, toolsets, ({ folders }) => folders.flatMap(describe).map(safeLine).join('\n') || none);
  if (!options.json && !toolsets.running && toolsets.folders.length > 0)
    tell('No practice host is running to serve them. Start one: pyrevit-tui practice');
};

export const finish = closeLinks;

const jsonOfHost = (view: HostView): object => {
  const { host, state, updates, catalog } = view;
  const { pid, app, version, practice, pipe } = host;
  const items = catalog?.items.map((item) => ({
    ...hitOf(item),
    kind: item.kind,
    host: undefined,
    allowed: (!item.readOnly && isAllowed(item)) || undefined,
  }));
  return { pid, app, version, practice, pipe, state, updates, problems: problemsOf(view), items: items ?? [] };
};

const describeFindings = ({ hits, total, note, available }: Findings): string => {
  if (hits.length === 0)
    return note ?? safeLine(`Nothing matches.${available ? ` There is: ${available.join(', ')}` : ''}`);
  const more =
    total > hits.length ? [`And ${count(total - hits.length, 'more hit')}: add words, or raise --limit.`] : [];
  return [...hits.map(describeHit), ...more].join('\n\n');
};

const describeHit = (hit: Hit): string => {
  const signature = Object.entries(hit.arguments ?? {}).map(([name, type]) => `${name}: ${type}`);
  const nature = hit.kind ?? (hit.read_only ? 'read-only tool' : 'tool that may change the model');
  const lines = [
    `${hit.name}${signature.length > 0 ? `(${signature.join(', ')})` : ''}: ${nature}, on ${hit.host}`,
    hit.description,
    hit.schema ? stringifyJson(hit.schema) : '',
  ];
  return [hit.id, ...lines.filter(Boolean).map((line) => `  ${safeLine(line)}`)].join('\n');
};

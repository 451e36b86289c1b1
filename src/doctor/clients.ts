import { startsWindowsFromWsl } from '../clients/entry.ts';
import { handshake } from '../clients/handshake.ts';
import { ENTRY_NAME } from '../clients/names.ts';
import { foldersWithLocal } from '../clients/overrides/claude.ts';
import { describeOverride } from '../clients/overrides/override.ts';
import { type ClientStatus, clientStatus, type FileStatus } from '../clients/status.ts';
import { asFailure } from '../platform/errors.ts';
import { count } from '../platform/text.ts';
import { type Check, fault, note, ok, warning } from './check.ts';

const PASSES_BY = 'whose calls pass by our queue, lock and journal.';

/** The registrations of this account and of the current folder. Each that starts this install gets a real handshake. */
export const checkClients = async (signal?: AbortSignal): Promise<Check[]> => {
  const rows = clientStatus({ project: process.cwd() });
  const anyWorks = rows.some(({ state }) => state === 'registered' || state === 'incomplete');
  const checks = await Promise.all(
    rows.flatMap((row) =>
      row.files.map((file) =>
        file.state === 'registered' ? shakeHands(row, file, signal) : checkFile(row, file, anyWorks),
      ),
    ),
  );
  const none = warning('clients', 'not_registered', 'No MCP client has pyrevit-tui registered.', {
    fix: 'Run pyrevit-tui setup',
  });
  const isLocal = foldersWithLocal(ENTRY_NAME, process.cwd()).length > 0;
  const onlyLocal = warning(
    'clients',
    'local_only',
    'Claude Code has pyrevit-tui only in the local scope of some folders.',
    {
      fix: 'To have it in every folder, run pyrevit-tui mcp install claude',
    },
  );
  const twice = rows.filter(
    (row) => row.pyrevit_entry && rows.some(({ client, registered }) => client === row.client && registered),
  );
  return [
    ...checks.flat(),
    ...rows.flatMap((row) => checkOverrides(row, anyWorks)),
    ...twice.map(registeredTwice),
    ...(isLocal || rows.some(({ client, registered }) => client === 'claude' && registered) ? checkLocalScope() : []),
    ...(rows.some(({ registered }) => registered) ? [] : [isLocal ? onlyLocal : none]),
  ];
};

/** A client that is switched off or unreadable may be one that nobody uses, if another works. */
const checkFile = (row: ClientStatus, { state, problem: detail, command }: FileStatus, anyWorks: boolean): Check[] => {
  const name = nameOf(row);
  const install = `Run pyrevit-tui mcp install ${flagsOf(row)}`;
  const unused = anyWorks ? warning : fault;
  switch (state) {
    case 'registered':
    case 'overridden':
      return [];
    case 'not_registered':
      return row.state === 'incomplete'
        ? [
            warning('clients', 'registration_incomplete', `${name} also reads a file that lacks our entry.`, {
              detail: row.problem,
              fix: install,
            }),
          ]
        : [];
    case 'paths_gone':
      return [fault('clients', 'registration_gone', `${name} starts a path that is gone.`, { detail, fix: install })];
    case 'other_install':
      if (startsWindowsFromWsl(command))
        return [note('clients', 'other_install', `${name} starts the Windows server, as it should from WSL.`)];
      return [
        warning('clients', 'other_install', `${name} starts another install, which was not tried.`, {
          detail,
          fix: install,
        }),
      ];
    case 'switched_off':
      return [
        unused('clients', 'registration_off', `${name} has our entry switched off.`, {
          detail,
          fix: `Switch it on in ${row.title}.`,
        }),
      ];
    case 'broken':
      return [
        unused('clients', 'client_config_broken', `The config of ${name} cannot be read.`, {
          detail,
          fix: 'Mend the file at the place named.',
        }),
      ];
  }
};

const checkOverrides = (row: ClientStatus, anyWorks: boolean): Check[] =>
  row.files
    .flatMap(({ overrides }) => overrides)
    .map((found) => {
      const where = found.elsewhere ? ' in another folder' : '';
      const summary = `${nameOf(row)} has our entry, but ${found.setting} overrides it${where}.`;
      const more = { detail: describeOverride(row.title, found), fix: found.fix };
      return (anyWorks || found.elsewhere ? warning : fault)('clients', 'registration_overridden', summary, more);
    });

const checkLocalScope = (): Check[] =>
  foldersWithLocal('pyrevit', process.cwd()).map(({ folder, isHere }) =>
    (isHere ? fault : warning)(
      'clients',
      'two_servers',
      `Claude Code also has pyRevit's own server in ${isHere ? 'this' : 'another'} folder's local scope, ${PASSES_BY}`,
      { fix: `In ${folder}, run: claude mcp remove --scope local pyrevit` },
    ),
  );

const shakeHands = async (row: ClientStatus, { file, revit }: FileStatus, signal?: AbortSignal): Promise<Check> => {
  try {
    const { tools } = await handshake({ client: row.client, scope: row.scope, file }, undefined, signal);
    const summary = `${nameOf(row)} starts a server that answers, with ${count(tools, 'tool')}.`;
    return ok('clients', 'handshake_ok', summary, { detail: revit && `It uses --revit=${revit}` });
  } catch (error) {
    const { type, message: detail } = asFailure(error);
    if (type === 'not_ours')
      return note('clients', 'not_tried', `The entry of ${nameOf(row)} was not tried.`, { detail });
    const fix = `Run "pyrevit-tui mcp uninstall ${flagsOf(row)}", then install it again.`;
    return fault('clients', 'handshake_failed', `${nameOf(row)} starts a server that does not answer.`, {
      detail,
      fix,
    });
  }
};

const registeredTwice = (row: ClientStatus): Check =>
  fault('clients', 'two_servers', `${nameOf(row)} also has pyRevit's own server, ${PASSES_BY}`, {
    fix: `Remove the entry "pyrevit" from ${row.files.flatMap((each) => (each.pyrevit_entry ? each.file : [])).join(' and ')}${pyrevitCommand(row)}`,
  });

/** pyRevit's own command knows five clients, and no project file of Codex. */
const pyrevitCommand = (row: ClientStatus): string =>
  /^(claude|cursor|vscode|opencode)( |$)|^codex$/.test(flagsOf(row))
    ? `, by hand or with: pyrevit mcp uninstall ${flagsOf(row)}`
    : '';

const nameOf = ({ title, scope }: ClientStatus): string => (scope === 'project' ? `${title} (this folder)` : title);

const flagsOf = ({ client, scope }: ClientStatus): string => (scope === 'project' ? `${client} --project` : client);

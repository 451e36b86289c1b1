// An edit as people see it. Nothing of the file but our entry ever appears, since these files hold keys.
import { diffLines } from 'diff';
import type { JsonObject } from '../platform/json.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../platform/shells.ts';
import { readsMark, rejectedSyntax } from './config.ts';
import { changesFile, type Edit } from './edit.ts';
import { isSwitchedOff, readLaunch, redact } from './entry.ts';
import { ENTRY_NAME } from './names.ts';
import type { Client } from './table.ts';

export const showEntry = (client: Client, file: string, entry: JsonObject | undefined): string =>
  entry ? `${client.format.show({ key: client.key, name: ENTRY_NAME }, redact(client, file, entry))}\n` : '';

/** Each line starts with `+`, `-` or a space. */
export const diffOf = (client: Client, edit: Edit): string => {
  if (!changesFile(edit)) return '';
  const { file, entry } = edit.config;
  return diffLines(showEntry(client, file, entry), showEntry(client, file, edit.entry))
    .flatMap(({ added, removed, value }) => {
      const sign = added ? '+' : removed ? '-' : ' ';
      return value.match(/[^\n]+/g)?.map((line) => `${sign} ${line}`) ?? [];
    })
    .join('\n');
};

export const noticesOf = (client: Client, scope: 'user' | 'project', edit: Edit): string[] => {
  const { config, entry } = edit;
  const before = changesFile(edit) && client.before;
  if (!entry || edit.action === 'keep') return before ? [before] : [];
  const revit = readLaunch(entry)?.revit;
  return [
    before,
    rejectedSyntax(client, config)?.message,
    !readsMark(client, config.mark) && `${config.file} is saved as UTF-8 without a BOM, which ${client.title} needs.`,
    isSwitchedOff(entry) && `The entry in ${config.file} is switched off. Switch it on in ${client.title}.`,
    revit && `${client.title} uses --revit=${revit} by default. Install with --revit= to drop that.`,
    'pyrevit' in config.servers &&
      `${client.title} also has pyRevit's own server, so agents see most tools twice. Remove its "pyrevit" entry.`,
    isWsl() && revit !== 'practice' && `${WSL_CAUSE} ${WSL_FIX}`,
    client.trust?.[scope],
    scope === 'project' && "A project's entry holds paths of this machine, so it will not work for others.",
  ].filter((notice): notice is string => Boolean(notice));
};

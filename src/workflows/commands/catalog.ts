// The ribbon commands that their authors expose to agents. Read from disk each time, with no need of Revit.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { asFailure, Failure } from '../../platform/errors.ts';
import { ifPresent } from '../../platform/files.ts';
import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import { extensionFolders, registryFiles } from '../../settings/extension-folders.ts';
import { type Bundle, readBundle } from './bundle.ts';
import {
  type Conditions,
  describeConditions,
  type Extension,
  readExtension,
  readRegistry,
  withYearsOf,
} from './loading.ts';

export type RibbonCommand = Bundle & {
  /** `Extension/Name`, or the whole way through the ribbon where that is not unique. */
  id: string;
  name: string;
  extension: string;
  folder: string;
  script: string;
  /** What pyRevit puts on `sys.path` for it, nearest first. */
  paths: string[];
  conditions: Conditions;
  /** The extension's engine, for a command that names none itself. */
  usualEngine?: string;
};

type Catalog = { commands: RibbonCommand[]; problems: string[]; folders: string[] };

const CONTAINER = /^[^._].*\.(tab|panel|pulldown|splitbutton|splitpushbutton|stack\d?)$/i;
const BUTTON = /^[^._].*\.(pushbutton|smartbutton|panelbutton|nobutton)$/i;
const EXTENSION = /^[^._].*\.extension$/i;
const MAX_DEPTH = 8;

/** By id, or by a name or title that only one has. */
export const findCommand = (wanted: string): RibbonCommand => {
  const { commands, problems } = readCatalog();
  const isWanted = (text?: string): boolean => text?.toLowerCase() === wanted.trim().toLowerCase();
  const byId = commands.filter(({ id }) => isWanted(id));
  const [command, ...others] =
    byId.length > 0 ? byId : commands.filter(({ name, title }) => isWanted(name) || isWanted(title));
  if (command && others.length === 0) return command;
  if (command) {
    const ids = [command, ...others].map(({ id }) => id).join(', ');
    throw new Failure('ambiguous_command', `Several commands have that name. Give one of these ids: ${ids}`);
  }
  const [nearest] = nearestNames(
    wanted,
    commands.map(({ id }) => id),
  );
  const broken = problems.find((text) => text.toLowerCase().includes(path.basename(wanted).toLowerCase()));
  const advice = broken ?? (nearest ? `Did you mean ${nearest}?` : 'List the commands to see which are.');
  throw new Failure('command_not_found', `No command "${wanted.slice(0, 200)}" is exposed to agents. ${advice}`);
};

/** What both interfaces list. Every word of `query` must occur. */
export const listCommands = (query: string = ''): { commands: JsonObject[]; problems?: string[]; note?: string } => {
  const { commands, problems, folders } = readCatalog();
  const words = query.toLowerCase().split(/\s+/);
  const matching = commands.filter(({ id, title, description }) =>
    words.every((word) => [id, title, description].join(' ').toLowerCase().includes(word)),
  );
  return {
    commands: matching.map(({ id, name, title, mode, description, inputs, returns, conditions }) => ({
      ...{ id, title: title === name ? undefined : title, mode, description },
      ...{ inputs: Object.keys(inputs).length > 0 ? inputs : undefined, returns, only: describeConditions(conditions) },
    })),
    problems: problems.length > 0 ? problems : undefined,
    note: commands.length > 0 ? undefined : `No bundle.yaml has agent.expose: true in: ${folders.join(', ')}`,
  };
};

const readCatalog = (): Catalog => {
  const { folders, problem } = extensionFolders();
  const catalog: Catalog = { commands: [], problems: problem ? [problem] : [], folders };
  const noting = <T>(read: () => T): T | undefined => {
    try {
      return ifPresent(read);
    } catch (error) {
      catalog.problems.push(asFailure(error).message);
      return undefined;
    }
  };
  const namesIn = (folder: string): string[] => noting(() => readdirSync(folder))?.sort() ?? [];

  const visit = (folder: string, trail: string[], above: string[], extension: Extension): void => {
    const names = namesIn(folder);
    const yaml = names.find((name) => /^bundle\.yaml$/i.test(name));
    const conditions = yaml
      ? noting(() => withYearsOf(path.join(folder, yaml), extension.conditions))
      : extension.conditions;
    if (!conditions) return;
    const paths = [...names.filter((name) => /^lib$/i.test(name)).map((name) => path.join(folder, name)), ...above];
    if (BUTTON.test(path.basename(folder))) {
      const command = noting(() => commandIn(folder, names, trail, paths));
      if (command) catalog.commands.push({ ...command, conditions, usualEngine: extension.engine });
    } else if (trail.length < MAX_DEPTH) {
      for (const name of names.filter((inner) => CONTAINER.test(inner) || BUTTON.test(inner)))
        visit(path.join(folder, name), [...trail, path.parse(name).name], paths, { ...extension, conditions });
    }
  };

  const installed = folders.flatMap((folder) => namesIn(folder).map((name) => path.join(folder, name)));
  const registry = readRegistry(registryFiles(folders));
  const enabled = (pattern: RegExp): [string, Extension][] =>
    installed.flatMap((folder) => {
      const extension = pattern.test(path.basename(folder)) && noting(() => readExtension(folder, registry));
      return extension ? [[folder, extension]] : [];
    });
  const libraries = enabled(/\.lib$/i).map(([folder]) => folder);
  for (const [folder, extension] of enabled(EXTENSION)) visit(folder, [path.parse(folder).name], libraries, extension);
  return { ...catalog, commands: withShortIds(catalog.commands) };
};

const commandIn = (
  folder: string,
  names: string[],
  trail: string[],
  paths: string[],
): Omit<RibbonCommand, 'conditions'> | undefined => {
  const file = (ending: string): string | undefined => {
    const fitting = names.filter((name) => name.toLowerCase().endsWith(ending));
    const name = fitting.find((candidate) => candidate.length === ending.length) ?? fitting[0];
    return name && path.join(folder, name);
  };
  const yaml = file('bundle.yaml');
  const bundle = yaml && readBundle(yaml);
  if (!bundle) return undefined;
  const script = file('script.py');
  if (!script) throw new Failure('bad_bundle', `${folder} has no script.py, and agents can run only Python commands.`);
  const place = { id: trail.join('/'), name: trail.at(-1) ?? '', extension: trail[0] ?? '' };
  return { ...bundle, ...place, folder, script, paths: [folder, ...paths] };
};

const withShortIds = (commands: RibbonCommand[]): RibbonCommand[] => {
  const idsOf = ({ extension, name, id, folder }: RibbonCommand): string[] => [`${extension}/${name}`, id, folder];
  const uses = new Map<string, number>();
  for (const id of commands.flatMap(idsOf)) uses.set(id.toLowerCase(), (uses.get(id.toLowerCase()) ?? 0) + 1);
  return commands.map((command) => ({
    ...command,
    id: idsOf(command).find((id) => uses.get(id.toLowerCase()) === 1) ?? command.folder,
  }));
};

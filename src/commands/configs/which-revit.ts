import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import { listFolder, readIfPresent } from '../../platform/files.ts';
import { pyrevitAgentFolder, pyrevitUserFolder } from '../../platform/paths.ts';
import { otherConfigs, readAgentConfig } from '../../settings/agent-config.ts';
import { type CloneHint, findClone } from '../../settings/clone.ts';

/** A running Revit knows best which clone and folder it uses. Discovery is slow to load, so it is asked only if that can matter. */
export const whichRevit = async (year: string = ''): Promise<CloneHint> => {
  if (!/^(20\d\d)?$/.test(year))
    throw new Failure('invalid_params', `--revit takes a year here, such as 2025, not "${year}".`);
  return mayLoadAnother({ year }) ? (await import('../../knowledge/loaded-clone.ts')).loadedClone(year) : { year };
};

const mayLoadAnother = (hint: CloneHint): boolean => {
  const folder = path.join(pyrevitAgentFolder(), 'instances');
  const instances = listFolder(folder).filter((name) => /^\d+\.json$/.test(name));
  if (instances.length === 0) return false;
  const usual = [findClone(hint)?.path, pyrevitUserFolder()].map((place) => JSON.stringify(place));
  const namesAnother = (name: string): boolean =>
    [...(readIfPresent(path.join(folder, name)) ?? '').matchAll(/"(?:clone_path|config_root)":\s*("[^"]*")/g)].some(
      ([, place]) => !usual.includes(place ?? ''),
    );
  return instances.some(namesAnother) || otherConfigs(readAgentConfig(hint).file.path).length > 0;
};

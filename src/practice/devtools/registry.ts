// The catalog that every connection serves: the built-ins, then each toolset folder in its saved order.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { FolderReport } from '../../pipe/toolsets-order.ts';
import { ifPresent } from '../../platform/files.ts';
import { stringifyJson } from '../../platform/json.ts';
import { readSettings } from '../../settings/own.ts';
import type { PracticeHost } from '../server/state.ts';
import { builtIns } from './built-ins.ts';
import type { Offers } from './offer.ts';

type List = 'tools' | 'resources';

// A person's reload waits behind whatever runs.
const LOAD_WAITS_S = 300;

export class Registry {
  readonly host: PracticeHost;
  offers: Offers = builtIns;
  reports: FolderReport[] = [];
  readonly #watchers = new Set<(list: List) => void>();

  constructor(host: PracticeHost) {
    this.host = host;
  }

  /** Calls back with each list that a load has really changed. Returns the function that stops it. */
  watch(onChange: (list: List) => void): () => void {
    this.#watchers.add(onChange);
    return (): void => void this.#watchers.delete(onChange);
  }

  /** Reads every saved folder afresh, and `adding` after them, and swaps the catalog whole. */
  load(adding?: string): Promise<FolderReport[]> {
    return this.host.queue.take('loading toolsets', LOAD_WAITS_S, async () => {
      const folders = [...readSettings().toolset_folders, ...(adding ? [adding] : [])];
      const offers = {
        tools: [...builtIns.tools],
        resources: [...builtIns.resources],
        templates: [...builtIns.templates],
      };
      const reports: FolderReport[] = [];
      for (const folder of new Set(folders.map(realPath))) {
        const { loadFolder } = await import('./folder.ts');
        reports.push(merge(offers, folder, await loadFolder(this.host, folder)));
      }
      const changed = (['tools', 'resources'] as const).filter(
        (list) => print(offers, list) !== print(this.offers, list),
      );
      this.offers = offers;
      this.reports = reports;
      for (const list of changed) for (const watcher of this.#watchers) watcher(list);
      return reports;
    });
  }
}

/** The first of a name wins, as on the real host, which does not say so. */
const merge = (into: Offers, folder: string, loaded: Offers & { problems: string[] }): FolderReport => {
  const problems = [...loaded.problems];
  const add = <T>(list: T[], offers: T[], nameOf: (offer: T) => string): string[] => {
    const taken = new Set(list.map(nameOf));
    return offers.flatMap((offer) => {
      const name = nameOf(offer);
      if (taken.has(name)) {
        problems.push(`"${name}" is left out, because one of that name was loaded first.`);
        return [];
      }
      taken.add(name);
      list.push(offer);
      return name;
    });
  };
  const tools = add(into.tools, loaded.tools, ({ listed }) => listed.name);
  const resources = [
    ...add(into.resources, loaded.resources, ({ listed }) => listed.uri),
    ...add(into.templates, loaded.templates, ({ listed }) => listed.uriTemplate),
  ];
  return { folder, tools, resources, problems };
};

const print = ({ tools, resources, templates }: Offers, list: List): string =>
  stringifyJson((list === 'tools' ? tools : [...resources, ...templates]).map(({ listed }) => listed));

const realPath = (folder: string): string => ifPresent(() => realpathSync.native(folder)) ?? path.resolve(folder);

import { documentedYears, readApiDocs } from '../knowledge/revit-api/docs.ts';
import { lookUp } from '../knowledge/revit-api/lookup.ts';
import { discoverHosts } from '../pipe/instances.ts';
import { matchHosts } from '../pipe/select.ts';
import { asFailure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Caller } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import { queueAt } from '../requests/queue.ts';

/** Asks Revit about a name in its API. While Revit is closed or busy, its documentation files answer instead. */
export const lookUpRevitApi = async (caller: Caller, revit: string | undefined, name: string): Promise<JsonObject> => {
  const selector = (revit || caller.agent?.defaultRevit || '').trim().toLowerCase();
  const years = documentedYears();
  const hosts = years.length > 0 ? matchHosts(await discoverHosts(), selector) : [];
  const wanted = hosts[0]?.version ?? selector;
  const year = years.find((each) => each === (wanted || each));
  // With an answer at hand, there is no need to wait behind a long run.
  const glance = year !== undefined && hosts.some((host) => queueAt(host).length > 0);
  try {
    const job = { kind: 'call', at: { revit }, method: 'lookup_api', params: { name } } as const;
    const { response, labels } = await perform(caller, { ...job, glance });
    return { ...response, ...labels };
  } catch (error) {
    const { type } = asFailure(error);
    const docs = year && /^(no_revit|revit_busy)$/.test(type) && readApiDocs(year);
    if (!docs) throw error;
    const source = `The documentation of Revit ${year}, since Revit is ${type === 'no_revit' ? 'not running' : 'busy'}. It has no return types.`;
    return { ...lookUp({ docs }, name), source };
  }
};

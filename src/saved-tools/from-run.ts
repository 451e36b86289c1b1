import { Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { readRunResponse } from '../records/run-response.ts';
import { kindOf } from '../requests/kinds.ts';
import { findEntry } from '../requests/lookup.ts';
import { recordedOf } from '../requests/recorded.ts';
import { type Draft, FIRST_YEAR, LAST_YEAR } from './definition.ts';
import type { Rule } from './values.ts';

/**
 * A successful run as a draft: its title gives a name and description, and each input a required parameter. The values
 * of the inputs are not carried over.
 */
export const draftFromRun = async (id: string, { inferParameters = true } = {}): Promise<Draft> => {
  const entry = await findEntry(id);
  const { script, request, response } = recordedOf(entry);
  const run = readRunResponse(response ?? {});
  if (!kindOf(entry).isRun || run.status !== 'ok') throw notSavable('Only a script that ended ok can be saved.');
  if (!script) throw notSavable('Its script is no longer kept.');
  if (request?.input_names) throw notSavable('It ran a saved tool. To copy that, export it and import it renamed.');
  if ((entry.access ?? 'script') !== 'script' || (entry.wrapped && !/^run_(query|modify)$/.test(entry.tool ?? ''))) {
    throw notSavable(`It was run through ${entry.tool}, and needs what that provides.`);
  }
  if (request?.session) throw notSavable('It ran in a session, and needs its `state`.');
  if (request?.workspace) {
    throw notSavable('It imports from a workspace, which an approval cannot cover. Put that code in the script.');
  }

  const engine = request?.engine ?? run.engine?.requested;
  const year = Number(entry.host?.version);
  return {
    name: suggestName(entry.title),
    description: entry.title,
    parameters: inferParameters ? schemaOf(isJsonObject(request?.inputs) ? request.inputs : {}) : undefined,
    code: script,
    mode: kindOf(entry).name === 'query' ? 'read' : 'action',
    engine: engine === 'ironpython' || engine === 'cpython' ? engine : undefined,
    tested_revit_years: year >= FIRST_YEAR && year <= LAST_YEAR ? [year] : [],
  };
};

const suggestName = (title: string): string => {
  const words =
    title
      .normalize('NFKD')
      .replace(/\p{M}|\.py$/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words
    .join('_')
    .replace(/^[^a-z]+/, '')
    .slice(0, 48);
  return name.length < 3 ? 'my_tool' : name;
};

const schemaOf = (inputs: JsonObject): JsonObject => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, { type: typeOf(name, value) }])),
  required: Object.keys(inputs),
});

const typeOf = (name: string, value: unknown): Rule['type'] => {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return 'integer';
  const type = typeof value;
  if (type === 'string' || type === 'number' || type === 'boolean') return type;
  throw notSavable(`Its input "${name}" is not text, a number or true/false, and a tool takes only those.`);
};

const notSavable = (why: string): Failure => new Failure('not_savable', `That run cannot be saved. ${why}`);

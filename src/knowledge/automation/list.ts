import type { JsonObject } from '../../platform/json.ts';
import { type CloneHint, explainNoClone, findClone } from '../../settings/clone.ts';
import { brief } from '../library/describe.ts';
import { loadLibrary } from '../library/load.ts';
import { operationsOf } from './operations.ts';

/** One page of operations, by id. Without a clone there are still the hand-wired ones. */
export const listAutomation = async (offset: number, limit: number, hint?: CloneHint): Promise<JsonObject> => {
  const hasClone = findClone(hint) !== undefined;
  const { byId, skipped } = operationsOf(
    hasClone ? await loadLibrary(hint) : { modules: new Map(), symbols: [], skipped: [] },
  );
  const page = [...byId.values()].slice(offset, offset + limit);
  return {
    total: byId.size,
    offset,
    limit,
    next_offset: offset + limit < byId.size ? offset + limit : null,
    // The marker's own sentence stands in for the summary.
    operations: page.map(({ name, symbol, automation }) => ({
      ...(symbol ? { ...brief(symbol), summary: undefined } : { name, kind: 'function' }),
      automation,
    })),
    ...(offset === 0 && skipped.length > 0 && { skipped: skipped.slice(0, 20) }),
    ...(!hasClone && { note: `Only the built-in operations are listed. ${explainNoClone()}` }),
  };
};

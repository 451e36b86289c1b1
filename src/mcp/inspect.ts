// `inspect_elements`. The host lists an element's own parameters, and people ask for those of its type just as often.
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { trace } from '../platform/trace.ts';
import type { Address, Caller } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import type { Result } from '../requests/result.ts';
import { compactElements, typesToAsk } from './compact-elements.ts';

type Asked = { ids: unknown[]; parameters?: boolean; names?: string[]; title?: string };

export const inspect = async (caller: Caller, at: Address, asked: Asked): Promise<JsonObject> => {
  const { names, title } = asked;
  const params = names ? { ...asked, parameters: true } : asked;
  const result = await perform(caller, { kind: 'call', at, method: 'inspect_elements', params, title });
  const ids = names ? typesToAsk(result.response, names) : [];
  const types = ids.length > 0 ? await inspectTypes(caller, result, ids) : undefined;
  // The host tells of the user's edits only once.
  return compactElements(
    { since_last_call: types?.since_last_call, ...result.response, ...result.labels },
    names,
    types,
  );
};

const inspectTypes = async (caller: Caller, first: Result, ids: unknown[]): Promise<JsonObject | undefined> => {
  const at = { revit: String(first.entry.host?.pid), document: first.document };
  try {
    const { response } = await perform(
      { ...caller, onSubmit: undefined },
      {
        kind: 'call',
        at,
        method: 'inspect_elements',
        params: { ids },
        title: first.entry.title,
        parentId: first.requestId,
      },
    );
    // Older hosts look in whichever document is active, and the user may have switched meanwhile.
    return placeOf(response) === placeOf(first.response) ? response : undefined;
  } catch (error) {
    trace('Inspecting the types', error);
    return undefined;
  }
};

const placeOf = ({ document }: JsonObject): string =>
  isJsonObject(document) ? JSON.stringify([document.key, document.path, document.title]) : '';

import { Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { nearestNames } from '../../platform/nearest.ts';
import type { CloneHint } from '../../settings/clone.ts';
import { loadLibrary } from '../library/load.ts';
import { shorten } from '../shorten.ts';
import { readInputs, schemaOfInputs } from './inputs.ts';
import { operationsOf } from './operations.ts';
import { WIRED } from './wired.ts';

/** The parameters of a `query` run. The script is fixed text: all that the caller gave travels in `inputs`. */
export type AutomationRun = { script: string; title: string; inputs: JsonObject };

export const planAutomation = async (givenId: string, inputs: JsonObject, hint?: CloneHint): Promise<AutomationRun> => {
  const id = givenId.trim().toLowerCase();
  const wired = WIRED.find((each) => each.id === id);
  if (wired) {
    return {
      script: (wired.needsDocument ? DOCUMENT_CHECK : '') + wired.script,
      title: titleOf(wired.plain_english),
      inputs: readInputs(wired.schema, inputs, id),
    };
  }
  const { byId } = operationsOf(await loadLibrary(hint));
  const { symbol, marker, automation } = byId.get(id) ?? {};
  if (!symbol || !marker) {
    const [nearest] = nearestNames(id, byId.keys());
    const advice = nearest ? `The nearest is ${nearest}; list_automation has them all.` : 'See list_automation.';
    throw new Failure('unknown_automation_id', `There is no operation "${id.slice(0, 128)}". ${advice}`);
  }
  if (!automation?.invocable) {
    const step = `Call ${symbol.fullName} from a run_query or run_modify script.`;
    throw new Failure('automation_not_exposed', `${marker.id} cannot be run by its id. ${step}`);
  }
  return {
    script: (marker.context === 'document' ? DOCUMENT_CHECK : '') + INVOKE,
    title: titleOf(marker.plain_english),
    inputs: {
      operation: { id: marker.id, module: symbol.module, function: symbol.name },
      inputs: readInputs(schemaOfInputs(marker.inputs ?? []), inputs, marker.id),
    },
  };
};

// Checking in the script saves a trip to Revit. The class's name becomes the error's type.
const DOCUMENT_CHECK = `if doc is None:
    class no_active_document(Exception):
        pass
    raise no_active_document('This operation needs a model. Open one in Revit.')
`;

const INVOKE =
  "from pyrevit.agent._operations import invoke\nresult = invoke(inputs['operation'], inputs['inputs'], doc)\n";

const titleOf = (sentence: string): string => shorten(sentence.replace(/\.$/, ''), 80);

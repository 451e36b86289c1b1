import type { Approver } from '../approvals/approver.ts';
import type { JsonObject } from '../platform/json.ts';
import type { Caller, Consent } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import { findTool, getTool, shortRevision } from './catalog.ts';
import type { Definition } from './definition.ts';
import { diffTools, toolFacts } from './review.ts';
import { assertRoom, storeTool } from './store.ts';
import type { SavedTool } from './store-files.ts';

export type Saved = { requestId: string; tool: SavedTool; summary: string };

/** Shows the definition, and stores it once that is approved. Needs no Revit. */
export const saveTool = async (
  caller: Caller,
  definition: Definition,
  approver: Approver,
  origin: Record<string, string> = {},
): Promise<Saved> => {
  const { name, code, revision } = definition;
  const shown = findTool(name);
  if (!shown) assertRoom();
  const current = shown === 'damaged' ? undefined : shown;
  const isSame = current?.revision === revision;
  const title = `${shown && !isSame ? 'Replace' : 'Save'} the tool ${name}`;
  const replaces = current
    ? `${shortRevision(current.revision)}, saved ${current.created}`
    : 'an entry that is not approved';
  const facts = {
    ...origin,
    ...toolFacts(definition),
    ...(shown && !isSame && { Replaces: replaces }),
    Caution: CAUTION,
  };
  const question = {
    kind: 'saved_tool',
    title,
    client: caller.client,
    facts,
    source: code,
    diff: current && diffTools(current, definition),
  };

  let approvedVia = '';
  let stored: SavedTool | undefined;
  const summary = `${name} ${isSame ? 'was already' : 'is'} saved as revision ${shortRevision(revision)}.`;
  const { requestId } = await perform(caller, {
    kind: 'store',
    method: 'save_tool',
    title: `${title} ${shortRevision(revision)}`,
    data: { script: code, params: { name, revision } },
    approval: (): Consent => {
      const awaitYes = approver(question, { binding: revision });
      return async (id, signal): Promise<string> => {
        approvedVia = await awaitYes(id, signal);
        return approvedVia;
      };
    },
    work: async (attempt): Promise<JsonObject> => {
      attempt.commit();
      const stamp = { created: new Date().toISOString(), author: caller.client.slice(0, 200), approvedVia };
      stored = await storeTool({ ...definition, replacedRevision: current?.revision, ...stamp }, shown);
      return { status: 'ok', name, revision, summary };
    },
  });
  return { requestId, tool: stored ?? getTool(name), summary };
};

const CAUTION = "It will run with this account's rights to files and the network. No mode is a sandbox for those.";

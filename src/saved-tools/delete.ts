import type { Approver } from '../approvals/approver.ts';
import type { JsonObject } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import type { Caller } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import { findTool, listRevisions, shortRevision, toolNotFound } from './catalog.ts';
import { toolFacts } from './review.ts';
import { findDeleted, removeTool, restoreDeleted } from './store.ts';

/** Deletes a tool and all its revisions once that is approved. Works on a damaged entry too. */
export const deleteTool = async (
  caller: Caller,
  name: string,
  approver: Approver,
): Promise<{ requestId: string; summary: string }> => {
  const shown = findTool(name);
  if (!shown) throw toolNotFound(name);
  const tool = shown === 'damaged' ? undefined : shown;
  const title = `Delete the tool ${name}`;
  const facts = {
    ...(tool && { Description: tool.description, Revision: `${shortRevision(tool.revision)}, saved ${tool.created}` }),
    Deletes: tool ? count(listRevisions(name).length, 'revision') : 'an entry that is not approved',
    Caution: `For 30 days it can be brought back: pyrevit-tui tools restore ${name}`,
  };
  const question = { kind: 'saved_tool', title, client: caller.client, facts, source: tool?.code };
  const summary = `${name} and all its revisions are deleted. For 30 days a person can bring it back: pyrevit-tui tools restore ${name}`;
  const { requestId } = await perform(caller, {
    kind: 'store',
    method: 'delete_tool',
    title,
    data: { params: { name, revision: tool?.revision } },
    approval: () => approver(question, { binding: tool?.revision }),
    work: async (attempt): Promise<JsonObject> => {
      attempt.commit();
      await removeTool(name, shown);
      return { status: 'ok', name, summary };
    },
  });
  return { requestId, summary };
};

/** Brings back the tool of that name that was deleted last, with its revisions, once that is approved. */
export const restoreTool = async (
  caller: Caller,
  name: string,
  approver: Approver,
): Promise<{ requestId: string; summary: string }> => {
  const { folder, tool } = findDeleted(name);
  const title = `Restore the tool ${name}`;
  const facts = tool ? toolFacts(tool) : { Caution: 'It was not approved when it was deleted, and will not be now.' };
  const question = { kind: 'saved_tool', title, client: caller.client, facts, source: tool?.code };
  const summary = `${name} is restored.`;
  const { requestId } = await perform(caller, {
    ...{ kind: 'store', method: 'restore_tool', title, data: { params: { name, revision: tool?.revision } } },
    approval: () => approver(question, { binding: folder }),
    work: async (attempt): Promise<JsonObject> => {
      attempt.commit();
      await restoreDeleted(name, folder);
      return { status: 'ok', name, summary };
    },
  });
  return { requestId, summary };
};

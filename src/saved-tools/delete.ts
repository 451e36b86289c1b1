import type { Approver } from '../approvals/approver.ts';
import type { JsonObject } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import type { Caller } from '../requests/request.ts';
import { submit } from '../requests/road.ts';
import { findTool, listRevisions, shortRevision, toolNotFound } from './catalog.ts';
import { consentFor } from './consent.ts';
import { removeTool } from './store.ts';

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
    Caution: 'This cannot be undone.',
  };
  const question = { title, client: caller.client, facts, source: tool?.code };
  const summary = `${name} and all its revisions are deleted.`;
  const { requestId } = await submit({
    caller,
    access: 'store',
    method: 'delete_tool',
    title,
    data: { params: { name, revision: tool?.revision } },
    consent: consentFor({ tool: caller.tool, access: 'store' }, approver, question, { binding: tool?.revision }),
    send: async (attempt): Promise<JsonObject> => {
      attempt.commit();
      await removeTool(name, shown);
      return { status: 'ok', name, summary };
    },
  });
  return { requestId, summary };
};

// The host's fixed methods: they look at the model or present it, and never change an element.
import * as z from 'zod';
import { asFailure, Failure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { hostStatuses } from '../../requests/host-status.ts';
import type { Address } from '../../requests/job.ts';
import { perform } from '../../requests/perform.ts';
import { document, elementId, revit, shown } from '../arguments.ts';
import { inspect } from '../inspect.ts';
import { methodReply } from '../method-reply.ts';
import { defineTool, type Reply, type Tool, type ToolCall } from '../tool.ts';

const point = z.array(z.number()).length(3);
const apiName = z.string().trim().min(1).max(256).optional();
const MAX_SHOWN = 20_000;

const listInstances = defineTool({
  name: 'list_revit_instances',
  description: 'Running Revits, and any practice host.',
  effect: 'reads',
  input: {},
  run: async (_, { caller }) => ({
    json: { instances: await hostStatuses(caller), default_selector: caller.agent.defaultRevit || null },
  }),
});

const requestSession = defineTool({
  name: 'request_session',
  description:
    'After session_inactive: ask the user, in Revit, to start an agent session. Returns at once; then retry.',
  effect: 'presents',
  input: { reason: z.string().max(300).optional(), revit },
  run: ({ reason, revit }, call) =>
    ask(call, { revit }, 'request_session', { reason }).catch((error: unknown) => {
      if (asFailure(error).type !== 'method_not_found') throw error;
      return { json: { requested: false, note: 'This host has no sessions, so none is needed.' } };
    }),
});

const getContext = defineTool({
  name: 'get_context',
  description:
    'Call first. Revit version, policy, Python engines and their syntax, documents, active view, selection, levels.',
  effect: 'reads',
  input: { revit },
  run: ({ revit }, call) => ask(call, { revit }, 'get_context', {}),
});

const inspectElements = defineTool({
  name: 'inspect_elements',
  description: 'Class, category, type, level, location, bounding box, parameters and a link for 1 to 50 elements.',
  effect: 'reads',
  input: {
    ids: z.array(elementId).min(1).max(50),
    parameters: z.boolean().optional().describe('Default true'),
    names: z.array(z.string()).min(1).optional().describe("Only these parameters, the type's too"),
    ...shown,
    document,
    revit,
  },
  run: async ({ document, revit, ...params }, { caller }) => ({
    json: await inspect(caller, { document, revit }, params),
  }),
});

const showElements = defineTool({
  name: 'show_elements',
  description:
    'Select (default), or temporarily isolate or hide, elements in the active view; reset undoes that. Needs no approval.',
  effect: 'presents',
  input: {
    action: z.enum(['select', 'isolate', 'hide', 'reset']).optional(),
    ids: z.array(elementId).max(MAX_SHOWN).optional(),
    categories: z.array(z.string()).max(100).optional().describe('Such as OST_Doors'),
    zoom: z.boolean().optional(),
    ...shown,
    document,
    revit,
  },
  run: ({ document, revit, ...params }, call) => ask(call, { document, revit }, 'show', params),
});

const linkSchema = z.object({
  destination: z.literal('element'),
  document: z.object({ title: z.string(), path: z.string().nullish() }),
  ids: z.array(elementId).min(1).max(MAX_SHOWN),
});

const navigateLink = defineTool({
  name: 'navigate_revit_link',
  description: 'As show_elements, for a link from inspect_elements. Zooms by default.',
  effect: 'presents',
  input: {
    link: z.record(z.string(), z.unknown()).pipe(linkSchema),
    action: z.enum(['select', 'isolate', 'hide']).optional(),
    zoom: z.boolean().optional(),
    ...shown,
    revit,
  },
  run: ({ link, action = 'select', zoom = true, revit, ...told }, call) => {
    // The link's own key is dropped: after a restart of Revit it would name another document.
    const linked = { title: link.document.title, path: link.document.path ?? '' };
    return ask(call, { revit, document: linked }, 'show', { ...told, action, ids: link.ids, zoom }).catch(
      (error: unknown) => {
        const { type, details } = asFailure(error);
        if (!['document_changed', 'unknown_document', 'wrong_document'].includes(type)) throw error;
        const message = `"${linked.title}" is not the active document. Have it activated, and inspect the elements again.`;
        throw new Failure('stale_link', message, details);
      },
    );
  },
});

const captureView = defineTool({
  name: 'capture_view',
  description: 'A PNG of a view, to check your work. Lengths are in feet.',
  effect: 'presents',
  input: {
    view: z
      .string()
      .optional()
      .describe('"active" (default), a view name or id, or "3d": a temporary view of the model'),
    view_type: z.string().optional().describe('Such as FloorPlan'),
    mode: z
      .enum(['export', 'viewport', 'screen'])
      .optional()
      .describe('export (default): whole view; viewport: as zoomed; screen: as the user sees it'),
    width: z.int().min(320).max(2400).optional().describe('320-2400, default 1280'),
    direction: z
      .enum(['southeast', 'southwest', 'northeast', 'northwest', 'south', 'north', 'east', 'west', 'top'])
      .optional()
      .describe('3d: seen from'),
    elements: z.array(elementId).max(MAX_SHOWN).optional().describe('3d: frame these'),
    eye: point.optional().describe('3d: perspective from [x,y,z]; needs target'),
    target: point.optional(),
    section: z
      .strictObject({ origin: point, normal: point, depth: z.number().positive().optional() })
      .optional()
      .describe('3d: a cut; normal is horizontal, or [0,0,-1] for a plan'),
    detail_level: z.enum(['coarse', 'medium', 'fine']).optional(),
    display_style: z.enum(['wireframe', 'hidden_line', 'shaded', 'shaded_edges']).optional(),
    ...shown,
    document,
    revit,
  },
  run: ({ document, revit, ...params }, call) => ask(call, { document, revit }, 'capture', params),
});

const lookupRevitApi = defineTool({
  name: 'lookup_revit_api',
  description: 'Signatures, import line and ways to create a Revit API type. Works with Revit closed.',
  effect: 'reads',
  input: { name: apiName.describe('Type or Type.Member'), query: apiName, revit },
  run: async ({ name, query, revit }, { caller }) => {
    if (new Set([name, query].filter(Boolean)).size !== 1)
      throw new Failure('invalid_params', 'Nothing was sent. Give one name, such as Wall.Create.');
    const { lookUpRevitApi } = await import('../../workflows/lookup-api.ts');
    return { json: await lookUpRevitApi(caller, revit, name ?? query ?? '') };
  },
});

export const tools: Tool[] = [
  listInstances,
  requestSession,
  getContext,
  inspectElements,
  showElements,
  navigateLink,
  captureView,
  lookupRevitApi,
];

const ask = async (
  { caller }: ToolCall,
  at: Address,
  method: string,
  params: JsonObject & { title?: string },
): Promise<Reply> =>
  methodReply(await perform(caller, { kind: 'call', at, method, params, title: params.title }), params);

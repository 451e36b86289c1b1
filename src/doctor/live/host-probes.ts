// Each host method that leaves the model, the view and the session as they are.
import { asFailure } from '../../platform/errors.ts';
import type { JsonObject } from '../../platform/json.ts';
import { perform } from '../../requests/perform.ts';
import { assume, type Bench, conform, needsEditableModel, needsModel, type Probe } from './probe.ts';
import * as shapes from './shapes.ts';

// The largest id that every Revit year can hold.
const UNUSED_ID = 2_147_483_647;

const call = async ({ caller, target }: Bench, method: string, params: JsonObject = {}): Promise<JsonObject> =>
  (await perform(caller, { kind: 'call', at: target, method, params, title: `pyrevit-tui self-test: ${method}` }))
    .response;

/** For methods that do not wait for Revit, and take no document. */
const ask = (bench: Bench, method: string, params?: JsonObject): Promise<JsonObject> =>
  call({ ...bench, target: { host: bench.target.host } }, method, params);

const someElement = ({ context }: Bench): unknown =>
  context.selection?.ids[0] ?? context.levels?.[0]?.id ?? context.active_view?.id;

const lookup = (name: string, query: string, shape: Parameters<typeof conform>[0]): Probe => ({
  name: `lookup_api: ${name}`,
  tool: 'lookup_revit_api',
  attempt: async (bench): Promise<void> => void conform(shape, await ask(bench, 'lookup_api', { name: query })),
});

export const HOST_PROBES: Probe[] = [
  {
    name: 'ping',
    tool: 'list_revit_instances',
    attempt: async (bench): Promise<void> => {
      const { pid, pipe } = conform(shapes.pong, await ask(bench, 'ping'));
      assume(pid === bench.target.host.pid && pipe === bench.target.host.pipe, 'the pid and pipe of the instance file');
    },
  },
  {
    name: 'an unknown method is refused',
    tool: 'list_revit_instances',
    attempt: async (bench): Promise<void> => {
      const failure = await ask(bench, 'no_such_method').then(() => undefined, asFailure);
      if (failure?.details.outcome === 'not_sent') throw failure;
      assume(failure?.type === 'method_not_found', 'the error method_not_found');
    },
  },
  lookup('a class', 'Wall', shapes.apiType),
  lookup('an enum', 'StorageType', shapes.apiEnum),
  lookup('a missing member', 'Wall.NoSuchMember', shapes.apiMiss),
  {
    name: 'session_status and request_session',
    tool: 'request_session',
    skip: ({ context }): string | false => context.agent.session?.state !== 'active' && 'this host has no session',
    attempt: async (bench): Promise<void> => {
      assume(conform(shapes.session, await ask(bench, 'session_status')).state === 'active', 'an active session');
      const { requested } = await ask(bench, 'request_session', { reason: 'pyrevit-tui self-test' });
      assume(requested === false, 'no request while a session is active');
    },
  },
  {
    name: 'inspect_elements',
    tool: 'inspect_elements',
    skip: needsModel,
    attempt: async (bench): Promise<void> => {
      conform(
        shapes.inspected,
        await call(bench, 'inspect_elements', { ids: [someElement(bench), UNUSED_ID], keep_changes: true }),
      );
    },
  },
  {
    name: 'show: the selection again',
    tool: 'show_elements',
    // The context lists only the start of a large selection, and selecting that would lose the rest.
    skip: ({ context: { selection } }): string | false =>
      (!selection?.count || selection.count > selection.ids.length) && 'select 1 to 200 elements first',
    attempt: async (bench): Promise<void> => {
      const ids = bench.context.selection?.ids ?? [];
      const { count } = conform(shapes.shown, await call(bench, 'show', { action: 'select', ids, keep_changes: true }));
      assume(count === ids.length, 'as many elements as were selected');
    },
  },
  {
    name: 'capture: a temporary 3D view',
    tool: 'capture_view',
    skip: needsEditableModel,
    attempt: async (bench): Promise<void> => {
      conform(shapes.captured, await call(bench, 'capture', { view: '3d', width: 320, keep_changes: true }));
    },
  },
];

// One tool call, from its arguments to what the client gets. Loaded at the first call, not at start-up.

import type {
  CallToolResult,
  InputRequiredResult,
  Tool as ListedTool,
  ServerContext,
  Transport,
} from '@modelcontextprotocol/server';
import { asFailure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { AgentMemory } from '../requests/agent-memory.ts';
import { Delivery } from '../requests/delivery.ts';
import { checkGate } from '../requests/gate.ts';
import type { Caller } from '../requests/job.ts';
import { refuse } from '../requests/perform.ts';
import { Handover } from './handover.ts';
import { findListed, readArguments, toolsetOf } from './incoming.ts';
import { inTime, reportProgress, runningReply } from './long-calls.ts';
import { render } from './render.ts';
import { OWN_LINE } from './stdin-lines.ts';
import { loadTool, type Toolset } from './toolsets.ts';

export type ServerOptions = { revit?: string; waitS: number; toolsets: Toolset[] };

export type Incoming = { name: string; input: JsonObject; client: string; canElicit: boolean; mcp: ServerContext };

// Every known client lets a call last this long.
const SAFE_WAIT_S = 50;
const AFTER_FIRST_CALL_MS = 1000;

export class Dispatcher {
  readonly #waitS: number;
  readonly #offered: ListedTool[];
  readonly #agent: AgentMemory;
  readonly #handover: Handover;

  constructor({ revit, waitS }: ServerOptions, offered: ListedTool[], transport: Transport) {
    this.#waitS = waitS;
    this.#offered = offered;
    this.#agent = new AgentMemory(revit);
    this.#handover = new Handover(transport);
    setTimeout(
      async () => (await import('../workflows/buttons/launcher.ts')).upgradeButtons(),
      AFTER_FIRST_CALL_MS,
    ).unref();
  }

  async call({ name, input, client, canElicit, mcp }: Incoming): Promise<CallToolResult | InputRequiredResult> {
    const listed = findListed(this.#offered, name);
    const cancelled = mcp.mcpReq.signal;
    // Its own signal: once `running` has been answered, a cancellation no longer speaks for the work that goes on.
    const withdrawal = new AbortController();
    const withdraw = (): void => withdrawal.abort();
    if (cancelled.aborted) withdraw();
    cancelled.addEventListener('abort', withdraw);
    let requestId: string | undefined;
    const onSubmit = (id: string): void => {
      requestId = id;
    };
    const delivery = new Delivery(this.#agent);
    const caller = { client, tool: name, agent: this.#agent, delivery, signal: withdrawal.signal, onSubmit };
    const stopProgress = reportProgress(mcp, () => requestId);

    try {
      checkAllowed(caller);
      const tool = await loadTool(toolsetOf(name), name);
      const given = readArguments(listed, input, mcp.mcpReq._meta?.[OWN_LINE]);
      const work = tool.run(given, { caller, mcp, canElicit, waitLimitS: Math.max(this.#waitS, SAFE_WAIT_S) });
      const reply = tool.waitsItself ? await work : await inTime(this.#waitS, work, () => requestId);
      const result = await render(reply ?? runningReply(requestId ?? ''), caller);
      if (reply && !cancelled.aborted) this.#handover.expect(mcp.mcpReq.id, delivery);
      return result;
    } catch (error) {
      return await render({ json: asFailure(error).toJSON(), isError: true }, caller);
    } finally {
      stopProgress();
      cancelled.removeEventListener('abort', withdraw);
    }
  }
}

/** Office policy can deny a tool that never reaches a host. */
const checkAllowed = (caller: Caller): void => {
  try {
    checkGate({ tool: caller.tool, access: 'read' });
  } catch (error) {
    throw refuse(caller, { access: 'read', method: caller.tool, title: caller.tool }, error);
  }
};

// One tool call, from its arguments to what the client gets. Loaded at the first call, not at start-up.
import type { CallToolResult, InputRequiredResult, ServerContext } from '@modelcontextprotocol/server';
import { asFailure, Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import { checkGate } from '../requests/gate.ts';
import { markDelivered } from '../requests/repeats.ts';
import type { Caller } from '../requests/request.ts';
import { refuse } from '../requests/road.ts';
import { keepCall, reportProgress, runningReply, within } from './long-calls.ts';
import { render } from './render.ts';
import { AgentSession } from './session.ts';
import type { Reply, Tool, ToolCall } from './tool.ts';
import { loadTool, type Toolset } from './toolsets.ts';

export type ServerOptions = { revit?: string; waitS: number; toolsets: Toolset[] };

export type Incoming = { name: string; input: JsonObject; client: string; canElicit: boolean; mcp: ServerContext };

// Every known client lets a call last this long.
const SAFE_WAIT_S = 50;

export class Dispatcher {
  readonly #waitS: number;
  readonly #toolsets: Map<string, Toolset>;
  readonly #session: AgentSession;

  /** `toolsets` maps the name of each tool that is offered to its toolset. */
  constructor({ revit, waitS }: ServerOptions, toolsets: Map<string, Toolset>) {
    this.#waitS = waitS;
    this.#toolsets = toolsets;
    this.#session = new AgentSession(revit);
  }

  async call({ name, input, client, canElicit, mcp }: Incoming): Promise<CallToolResult | InputRequiredResult> {
    const cancelled = mcp.mcpReq.signal;
    // Its own signal: once `running` has been answered, a cancellation no longer speaks for the work that goes on.
    const withdrawal = new AbortController();
    const withdraw = (): void => withdrawal.abort();
    if (cancelled.aborted) withdraw();
    cancelled.addEventListener('abort', withdraw);
    let requestId: string | undefined;
    const onSubmit = (id: string): void => {
      requestId ??= id;
    };
    const caller: Caller = { client, tool: name, signal: withdrawal.signal, onSubmit };
    const stopProgress = reportProgress(mcp, () => requestId);

    try {
      const call = { caller, session: this.#session, mcp, canElicit, waitLimitS: Math.max(this.#waitS, SAFE_WAIT_S) };
      const reply = await this.#answer(await this.#find(caller), input, call, () => requestId);
      const result = await render(reply, caller);
      if ('json' in reply && reply.shows && !cancelled.aborted) this.#session.saw(reply.shows);
      // After the SDK has written the reply, so that a killed server never claims a delivery; before the next call is read.
      if (requestId && isFinal(reply) && !cancelled.aborted) process.nextTick(markDelivered, requestId);
      return result;
    } catch (error) {
      return await render({ json: asFailure(error).toJSON(), isError: true }, caller);
    } finally {
      stopProgress();
      cancelled.removeEventListener('abort', withdraw);
    }
  }

  async #answer(tool: Tool, given: JsonObject, call: ToolCall, requestId: () => string | undefined): Promise<Reply> {
    // Gemini CLI adds this argument to every tool and forwards it.
    const { wait_for_previous: _, ...input } = given;
    const work = tool.run(input, call);
    if (tool.waitsItself) return work;
    // `running` is no use without an id, so work that has none yet is given longer.
    for (let seconds = this.#waitS; ; seconds = 0.05) {
      const reply = await within(seconds, work);
      const id = requestId();
      if (reply) return reply;
      if (!id) continue;
      keepCall(id, work);
      return runningReply(id);
    }
  }

  async #find(caller: Caller): Promise<Tool> {
    const name = caller.tool;
    const toolset = this.#toolsets.get(name);
    const tool = toolset && (await loadTool(toolset, name));
    if (!tool) {
      const [nearest] = nearestNames(name, this.#toolsets.keys());
      throw new Failure(
        'unknown_tool',
        `There is no tool "${name.slice(0, 80)}".${nearest ? ` Did you mean ${nearest}?` : ''}`,
      );
    }
    try {
      checkGate({ tool: name, access: 'read' });
    } catch (error) {
      await refuse({ caller, access: 'read', method: name, title: name }, error);
    }
    return tool;
  }
}

const isFinal = (reply: Reply): boolean =>
  !(
    'json' in reply &&
    isJsonObject(reply.json) &&
    (reply.json.status === 'running' || reply.json.status === 'unknown')
  );

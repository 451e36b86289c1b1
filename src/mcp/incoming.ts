// A call as its client sent it, made into what its model meant.
import { type CallToolResult, ProtocolError, ProtocolErrorCode, type Tool } from '@modelcontextprotocol/server';
import { asFailure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import { normaliseArguments } from '../platform/normalise.ts';
import { catalog } from './catalog.static.ts';

/** The listed schema is the one that the client encoded against. A tool that is not offered is a protocol error. */
export const readCall = (
  offered: Tool[],
  name: string,
  given: JsonObject,
): { input: JsonObject } | { refusal: CallToolResult } => {
  const tool = offered.find((each) => each.name === name);
  if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, explainUnknown(offered, name));
  try {
    return { input: normaliseArguments(tool.inputSchema, given, true) };
  } catch (error) {
    return { refusal: { content: [{ type: 'text', text: JSON.stringify(asFailure(error)) }], isError: true } };
  }
};

const explainUnknown = (offered: Tool[], name: string): string => {
  const home = catalog.find(({ tools }) => tools.some((tool) => tool.name === name));
  if (home) return `${name} is in the toolset "${home.toolset}", which this server's --toolsets leaves out.`;
  const names = offered.map((tool) => tool.name);
  const [nearest] = nearestNames(name, names);
  return `There is no tool "${name.slice(0, 80)}".${nearest ? ` Did you mean ${nearest}?` : ''}`;
};

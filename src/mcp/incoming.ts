// A call as its client sent it, made into what its model meant.

import { ProtocolError, ProtocolErrorCode, type Tool } from '@modelcontextprotocol/server';
import type { JsonObject } from '../platform/json.ts';
import { nearestNames } from '../platform/nearest.ts';
import { normaliseArguments } from '../platform/normalise.ts';
import { catalog } from './catalog.static.ts';
import type { Toolset } from './toolsets.ts';

/** A tool that is not offered is a protocol error. */
export const findListed = (offered: Tool[], name: string): Tool => {
  const tool = offered.find((each) => each.name === name);
  if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, explainUnknown(offered, name));
  return tool;
};

/** The listed schema is the one that the client encoded against. */
export const readArguments = (listed: Tool, given: JsonObject): JsonObject => {
  // Gemini CLI adds this argument to every tool and forwards it.
  const { wait_for_previous: _, ...own } = given;
  return normaliseArguments(listed.inputSchema, own, true);
};

export const toolsetOf = (name: string): Toolset | undefined =>
  catalog.find(({ tools }) => tools.some((tool) => tool.name === name))?.toolset;

const explainUnknown = (offered: Tool[], name: string): string => {
  const home = toolsetOf(name);
  if (home) return `${name} is in the toolset "${home}", which this server's --toolsets leaves out.`;
  const names = offered.map((tool) => tool.name);
  const [nearest] = nearestNames(name, names);
  return `There is no tool "${name.slice(0, 80)}".${nearest ? ` Did you mean ${nearest}?` : ''}`;
};

// A call as its client sent it, made into what its model meant.

import { ProtocolError, ProtocolErrorCode, type Tool } from '@modelcontextprotocol/server';
import { isLosslessNumber } from 'lossless-json';
import { isJsonObject, type JsonObject, parseJsonKeepingFloats } from '../platform/json.ts';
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
export const readArguments = (listed: Tool, given: JsonObject, line: unknown): JsonObject => {
  // Gemini CLI adds this argument to every tool and forwards it.
  const { wait_for_previous: _, ...own } = given;
  const normal = normaliseArguments(listed.inputSchema, own, true);
  return normal.inputs && line ? { ...normal, inputs: withFloatsOf(inputsIn(line), normal.inputs) } : normal;
};

/** Each step of the way may have come as text. */
const inputsIn = (line: unknown): unknown => {
  const opened = (value: unknown): unknown => (typeof value === 'string' ? parseJsonKeepingFloats(value) : value);
  try {
    return ['params', 'arguments', 'inputs'].reduce((at, step) => opened(memberOf(at, step)), opened(line));
  } catch {
    return undefined;
  }
};

/** Only the floats are taken: the digits of a long integer may be those that the client has rounded it to. */
const withFloatsOf = (spelled: unknown, value: unknown): unknown => {
  if (typeof value === 'number' && isLosslessNumber(spelled)) return spelled;
  if (Array.isArray(value) && Array.isArray(spelled)) return value.map((item, at) => withFloatsOf(spelled[at], item));
  if (!isJsonObject(value) || !isJsonObject(spelled)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, withFloatsOf(spelled[name], member)]));
};

const memberOf = (value: unknown, name: string): unknown => (isJsonObject(value) ? value[name] : undefined);

export const toolsetOf = (name: string): Toolset | undefined =>
  catalog.find(({ tools }) => tools.some((tool) => tool.name === name))?.toolset;

const explainUnknown = (offered: Tool[], name: string): string => {
  const home = toolsetOf(name);
  if (home) return `${name} is in the toolset "${home}", which this server's --toolsets leaves out.`;
  const names = offered.map((tool) => tool.name);
  const [nearest] = nearestNames(name, names);
  return `There is no tool "${name.slice(0, 80)}".${nearest ? ` Did you mean ${nearest}?` : ''}`;
};

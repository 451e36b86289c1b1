import type {
  CallToolResult,
  InputRequiredResult,
  ReadResourceResult,
  Resource,
  ResourceTemplateType,
  Tool,
} from '@modelcontextprotocol/server';
import type { JsonObject } from '../../platform/json.ts';
import type { PracticeHost } from '../server/state.ts';

export type Call = { host: PracticeHost; signal: AbortSignal; requestId: string | null; inputResponses?: JsonObject };

export type ToolOffer = {
  listed: Tool;
  /** What it throws becomes an `isError` result. */
  call: (given: JsonObject, call: Call) => Promise<CallToolResult | InputRequiredResult>;
};

type Readable<Listed> = { listed: Listed; read: (uri: string, call: Call) => Promise<ReadResourceResult> };

/** What the practice host serves, built in or from a toolset. */
export type Offers = {
  tools: ToolOffer[];
  resources: Readable<Resource>[];
  templates: Readable<ResourceTemplateType>[];
};

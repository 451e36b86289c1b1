// What a host answered, in the one shape that the journal keeps for tools and resources alike.
import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject, parseJson, stringifyJson } from '../platform/json.ts';

/** Other members are left behind, or a tool could pass for a run with a `status` or `decision` of its own. */
export const responseOf = (result: JsonObject): JsonObject => {
  const { resultType, inputRequests, requestState, content, contents, structuredContent, isError } = result;
  if (resultType === 'input_required') return { status: 'input_required', inputRequests, requestState };
  if (Array.isArray(contents)) return { content: contents.map(blockOfResource) };
  if (Array.isArray(content) || structuredContent !== undefined)
    return {
      content: Array.isArray(content) ? content : [],
      structuredContent,
      isError: isError === true || undefined,
    };
  return {
    content: [{ type: 'text', text: `The host's answer is no result: ${stringifyJson(result)}` }],
    isError: true,
  };
};

export const asksForInput = (response: JsonObject): boolean => response.status === 'input_required';

export const questionsOf = ({ inputRequests }: JsonObject): JsonObject =>
  isJsonObject(inputRequests) ? inputRequests : {};

export const blocksOf = ({ content }: JsonObject): JsonObject[] =>
  (Array.isArray(content) ? content : []).map((block) =>
    isJsonObject(block) ? block : { type: 'text', text: stringifyJson(block) },
  );

/** The base64 of an image, audio or binary resource, and its media type. */
export const binaryOf = (block: JsonObject): { data: string; mimeType: string } | undefined => {
  const { blob, data = blob, mimeType } = isJsonObject(block.resource) ? block.resource : block;
  const isBinary = typeof data === 'string' && ['image', 'audio', 'resource'].some((type) => type === block.type);
  return isBinary
    ? { data, mimeType: typeof mimeType === 'string' ? mimeType : 'application/octet-stream' }
    : undefined;
};

/** `structuredContent`, unless the text says the same, as the protocol advises: in one block, or an item to a block. */
export const structuredOf = (response: JsonObject): unknown => {
  const { structuredContent: structured } = response;
  if (structured === undefined) return undefined;
  const blocks = blocksOf(response);
  const wrapped = isJsonObject(structured) && Object.keys(structured).length === 1 ? structured.result : undefined;
  const isItemByItem =
    Array.isArray(wrapped) &&
    blocks.length > 1 &&
    blocks.length === wrapped.length &&
    blocks.every((block, at) => spells(block, wrapped[at]));
  return isItemByItem || blocks.some((block) => spells(block, structured, wrapped)) ? undefined : structured;
};

/** All that can be read as text, a block to a line. */
export const resultText = (response: JsonObject): string => {
  const structured = asksForInput(response) ? questionsOf(response) : structuredOf(response);
  const texts = blocksOf(response).flatMap((block) => (binaryOf(block) ? [] : textOf(block)));
  return (structured === undefined ? texts : [...texts, stringifyJson(structured)]).join('\n');
};

const spells = ({ text }: JsonObject, ...values: unknown[]): boolean => {
  if (typeof text !== 'string') return false;
  try {
    const parsed = values.includes(text) ? text : parseJson(text);
    return values.some((value) => isDeepStrictEqual(value, parsed));
  } catch {
    return false;
  }
};

const textOf = (block: JsonObject): string =>
  block.type === 'text' && typeof block.text === 'string' ? block.text : stringifyJson(block);

/** Every client shows text and images to its model, and not all of them show embedded resources. */
const blockOfResource = (resource: unknown): JsonObject => {
  const { text, blob, mimeType } = isJsonObject(resource) ? resource : { text: stringifyJson(resource) };
  if (typeof text === 'string') return { type: 'text', text };
  return typeof mimeType === 'string' && mimeType.startsWith('image/')
    ? { type: 'image', data: blob, mimeType }
    : { type: 'resource', resource };
};

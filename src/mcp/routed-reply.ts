import { type ContentBlock, isSpecType } from '@modelcontextprotocol/server';
import { type JsonObject, stringifyJson } from '../platform/json.ts';
import type { Result } from '../requests/result.ts';
import { saveAttachment } from '../routing/attachments.ts';
import { asksForInput, binaryOf, blocksOf, questionsOf, resultText, structuredOf } from '../routing/result.ts';
import { MAX_IMAGE_CHARACTERS } from './method-reply.ts';
import { MAX_REPLY_CHARACTERS, pageOf, sizeOf } from './pages.ts';
import { provenanceOf } from './run-reply.ts';
import type { Reply } from './tool.ts';

const MAX_FILES = 20;
// Codex does not pass `isError` on, so the text has to say it.
const FAILED = { error: 'tool_error', message: 'The tool failed.' };

/**
 * A block of our own JSON, then the host's blocks as they came. Its `structuredContent` goes in ours, as `structured`:
 * given that member, several clients drop the text and images, and with them the request id and the practice label.
 */
export const routedReply = (result: Result, more: JsonObject = {}): Reply => {
  const { response } = result;
  const labels = { ...provenanceOf(result), ...more };
  if (asksForInput(response)) return unansweredReply(response, labels);

  const isError = response.isError === true;
  const blocks = blocksOf(response);
  const { kept, files } = fitBinaries(result.requestId, blocks);
  const head = { status: isError ? 'error' : 'ok', ...(isError && FAILED), ...labels, ...files };
  const whole = { ...head, structured: structuredOf(response) };
  const fits = sizeOf([whole, kept.filter((block) => !binaryOf(block))]) <= MAX_REPLY_CHARACTERS;
  const paged = (): JsonObject => ({
    ...head,
    result_note: 'Too large for one reply. Page the text with get_run(run_id: request_id, offset: next_offset).',
    result_page: pageOf(resultText(response), MAX_REPLY_CHARACTERS - sizeOf(head) - 500),
  });
  const content = [asText(fits ? whole : paged()), ...(fits ? kept : kept.filter(binaryOf)).map(asBlock)];
  return { raw: { content, ...(isError && { isError }) } };
};

const unansweredReply = (response: JsonObject, labels: JsonObject): Reply => ({
  isError: true,
  json: {
    error: 'input_required',
    message:
      'The tool stopped to ask for input, and the question cannot be put to the user from here. Ask them yourself, then call it again with the answer if its arguments allow, or have them run: pyrevit-tui hosts invoke',
    ...labels,
    questions: questionsOf(response),
  },
});

/** Binary blocks that would take the result past what clients accept become files. */
const fitBinaries = (requestId: string, blocks: JsonObject[]): { kept: JsonObject[]; files?: JsonObject } => {
  let room = MAX_IMAGE_CHARACTERS;
  const paths: string[] = [];
  let leftOut = 0;
  const kept = blocks.filter((block, position) => {
    const binary = binaryOf(block);
    if (!binary) return true;
    if (binary.data.length <= room && isBlock(block)) {
      room -= binary.data.length;
      return true;
    }
    if (++leftOut <= MAX_FILES) paths.push(saveAttachment(requestId, position, binary));
    return false;
  });
  const files_note = `${leftOut} binary blocks are malformed or over the 1 MB that clients take. Up to ${MAX_FILES} are saved as files.`;
  return { kept, files: leftOut > 0 ? { files: paths, files_note } : undefined };
};

/** One block that the SDK cannot check or write would cost the whole result, so such a block goes as its JSON. */
const asBlock = (block: JsonObject): ContentBlock => (isBlock(block) ? block : asText(block));

const isBlock = (block: unknown): block is ContentBlock => {
  try {
    return isSpecType.ContentBlock(JSON.parse(JSON.stringify(block)));
  } catch {
    return false;
  }
};

const asText = (value: JsonObject): ContentBlock => ({ type: 'text', text: stringifyJson(value) });

import type { CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server';
import { isJsonObject, stringifyJson } from '../platform/json.ts';
import type { Caller } from '../requests/job.ts';
import { perform } from '../requests/perform.ts';
import { redact } from '../settings/redact.ts';
import { KEPT_REPLY, MAX_REPLY_CHARACTERS, pageOf } from './pages.ts';
import type { Reply } from './tool.ts';

const VERDICT_MEMBERS = ['alarm', 'status', 'decision', 'error', 'outcome', 'request_id', 'run_id', 'joined', 'source'];

/** One text block, after an image if there is one. No `structuredContent`: several clients would drop the text for it. */
export const render = async (reply: Reply, caller: Caller): Promise<CallToolResult | InputRequiredResult> => {
  if ('raw' in reply) return reply.raw;
  const { json, isError, image } = 'json' in reply ? reply : { json: reply.markdown, isError: false, image: undefined };
  const value = redact(json);
  const whole = 'json' in reply ? stringifyJson(value) : String(value);
  const text = whole.length > MAX_REPLY_CHARACTERS ? await firstPage(value, caller) : whole;
  const images = image ? [{ type: 'image', mimeType: 'image/png', data: image } as const] : [];
  return { content: [...images, { type: 'text', text }], ...(isError && { isError }) };
};

/** Keeps an oversized reply as a request of its own, which `get_run` can page. The verdict comes through regardless. */
const firstPage = async (value: unknown, { client, tool }: Caller): Promise<string> => {
  const text = stringifyJson(value);
  const keeping = { kind: 'lookup', method: KEPT_REPLY, title: `The long reply of ${tool}` } as const;
  const kept = await perform({ client, tool }, { ...keeping, work: async () => ({ text }) }).catch(() => undefined);
  const verdict = Object.entries(isJsonObject(value) ? value : {}).filter(
    ([name, word]) => VERDICT_MEMBERS.includes(name) && typeof word !== 'object' && String(word).length < 150,
  );
  return stringifyJson({
    request_id: kept?.requestId,
    ...Object.fromEntries(verdict),
    page_id: kept?.requestId,
    result_note: kept
      ? 'Too large for one reply. Ask for less, or page the JSON text with get_run(run_id: page_id, offset: next_offset).'
      : 'Too large for one reply, and the rest could not be stored. Ask for less.',
    result_page: pageOf(text, MAX_REPLY_CHARACTERS - 2000),
  });
};

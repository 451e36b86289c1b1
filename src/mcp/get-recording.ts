import type { JsonObject } from '../platform/json.ts';
import { listRecordings, readRecording } from '../records/recordings.ts';
import { fitting, MAX_REPLY_CHARACTERS, sizeOf } from './pages.ts';

const MAX_LISTED = 20;
const MAX_EVENTS = 1000;
// For the members round the events, and for what redaction may add.
const SLACK = 2000;

export const getRecording = (id: string | undefined, offset: number = 0, limit: number = 200): JsonObject => {
  if (id === undefined) {
    const recordings = listRecordings(MAX_LISTED);
    const note = 'The user makes one with: pyrevit-tui agent record start, then stop. It needs pyRevit 7.2.';
    return recordings.length > 0 ? { recordings } : { recordings, note };
  }
  const { summary, events, total } = readRecording(id, offset, Math.min(limit, MAX_EVENTS));
  // One event that is too large on its own is paged like any long reply, so that the next offset always moves on.
  const count = Math.max(1, fitting(events, MAX_REPLY_CHARACTERS - SLACK - sizeOf(summary)).length);
  const page = events.slice(0, count);
  const truncated = offset + page.length < total;
  const next_offset = truncated ? offset + page.length : null;
  return { ...summary, offset, total_events: total, truncated, next_offset, events: page };
};

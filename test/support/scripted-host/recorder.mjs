import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stamp } from './folders.mjs';
import { optional } from './params.mjs';
import { hex, Refusal, revit, utcNow } from './state.mjs';

let active;

const append = (kind) => {
  const event = { seq: ++active.event_count, t_ms: 0, time: utcNow(), kind };
  appendFileSync(path.join(active.directory, 'events.jsonl'), `${JSON.stringify(event)}\n`);
};

export const recorderMethods = {
  recording_status: () => (active ? { ...active, recording: true } : { recording: false }),
  recording_start: (params) => {
    if (active) throw new Refusal('recording_active', 'A recording is active.');
    const options = {
      screenshots: optional(params, 'screenshots', 'boolean', true),
      screenshot_interval_s: optional(params, 'screenshot_interval_s', 'number', 5),
      max_screenshots: optional(params, 'max_screenshots', 'integer', 20),
      max_events: optional(params, 'max_events', 'integer', 5000),
      max_duration_s: optional(params, 'max_duration_s', 'integer', 1800),
    };
    const id = hex(8);
    const directory = path.join(revit.agentDir, 'recordings', `${stamp()}-${id}`);
    mkdirSync(directory, { recursive: true });
    active = { id, status: 'recording', started: utcNow(), directory, options, event_count: 0 };
    append('recording_started');
    return active;
  },
  recording_stop: () => {
    if (!active) throw new Refusal('not_recording', 'No recording is active.');
    append('recording_stopped');
    const { directory, ...summary } = { ...active, status: 'stopped', stopped: utcNow(), dropped_events: 0 };
    writeFileSync(path.join(directory, 'recording.json'), JSON.stringify(summary, undefined, 2));
    active = undefined;
    return { ...summary, directory };
  },
};

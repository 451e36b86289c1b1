// What pyRevit's session recorder leaves on disk: a folder for each recording, with its events and, once stopped, a summary.
import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import { listFolder, readIfPresent } from '../platform/files.ts';
import { isJsonObject, type JsonObject, parsePythonJson } from '../platform/json.ts';
import { pyrevitAgentFolder } from '../platform/paths.ts';

export type Recording = JsonObject & { id: string; directory: string };

const FOLDER_NAME = /^\d{8}-\d{6}-([a-z\d]+)$/i;

/** Newest first. */
export const listRecordings = (limit: number): Recording[] => folderNames().slice(0, limit).map(readSummary);

/** Only the events asked for are parsed. A last line that Revit is still writing does not count. */
export const readRecording = (
  id: string,
  offset: number,
  limit: number,
): { summary: Recording; events: JsonObject[]; total: number } => {
  const name = folderNames().find((each) => each.toLowerCase().endsWith(`-${id.trim().toLowerCase()}`));
  if (!name) {
    const message = `There is no recording "${id.slice(0, 80)}". Leave the id out to list them; pyRevit keeps each for 7 days.`;
    throw new Failure('recording_not_found', message);
  }
  const summary = readSummary(name);
  const lines = readIfPresent(path.join(summary.directory, 'events.jsonl'))?.match(/^.+(?=\r?\n)/gm) ?? [];
  const events = lines.slice(offset, offset + limit).map((line) => tryObject(line) ?? { kind: 'damaged' });
  return { summary, events, total: lines.length };
};

const recordingsFolder = (): string => path.join(pyrevitAgentFolder(), 'recordings');

const folderNames = (): string[] =>
  listFolder(recordingsFolder())
    .filter((name) => FOLDER_NAME.test(name))
    .sort()
    .reverse();

const readSummary = (name: string): Recording => {
  const directory = path.join(recordingsFolder(), name);
  const summary = tryObject(readIfPresent(path.join(directory, 'recording.json')) ?? '') ?? {
    status: 'incomplete',
    note: 'It is still being recorded, or Revit ended before it was stopped.',
  };
  return { ...summary, id: name.match(FOLDER_NAME)?.[1] ?? name, directory };
};

const tryObject = (text: string): JsonObject | undefined => {
  try {
    const parsed = parsePythonJson(text.trim());
    return isJsonObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
};

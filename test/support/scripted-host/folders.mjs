import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hex, revit } from './state.mjs';

/** yyyyMMdd-HHmmss in local time. */
export const stamp = (date = new Date()) =>
  new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');

/** Files are written in place, as UTF-8 without a BOM. */
export const createRunFolder = () => {
  const run_id = hex(12);
  const run_dir = path.join(revit.agentDir, 'runs', `${stamp()}-${run_id}`);
  if (revit.records) mkdirSync(run_dir, { recursive: true });
  const write = (name, text) => revit.records && writeFileSync(path.join(run_dir, name), text);
  return { run_id, run_dir, write };
};

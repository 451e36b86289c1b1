import * as z from 'zod';
import type { CloneHint } from '../../settings/clone.ts';
import { hintFor } from '../hints.ts';
import { loadLibrary } from '../library/load.ts';
import { similarSymbols } from '../library/lookup.ts';
import { type FailedRun, type MissingName, readSymptom, scriptName } from './failure.ts';
import { inventedNameHint } from './names.ts';

export type HintSources = CloneHint & {
  /** The host's answer to `lookup_api {name}`. */
  lookupApi: (name: string) => Promise<unknown>;
};

/** `hintFor`, with a missing name looked up in Revit or in the library. If that fails, the first hint stands. */
export const refinedHintFor = async (run: FailedRun, sources: HintSources): Promise<string | undefined> => {
  const { missing } = readSymptom(run);
  const refined = missing && !inventedNameHint(missing) ? await refine(missing, sources).catch(() => {}) : undefined;
  return refined ?? hintFor(run);
};

const answerSchema = z.object({
  found: z.boolean(),
  type_found: z.boolean().optional(),
  full_name: z.string().nullish(),
  matches: z.array(z.string()).nullish(),
  suggestions: z.array(z.string()).nullish(),
});

const refine = async ({ kind, owner, member }: MissingName, sources: HintSources): Promise<string | undefined> => {
  if (kind === 'library') return fromLibrary(owner, member, sources);
  if (!owner) return undefined;
  const isType = kind === 'namespace';
  if (!isType && (kind !== 'type' || /^(Create|New)/.test(member))) return undefined;
  const answer = answerSchema.parse(await sources.lookupApi(isType ? member : `${owner}.${member}`));
  const lacks = `${owner} has no ${member}.`;
  if (!isType) {
    const similar = answer.type_found ? (answer.suggestions ?? []).slice(0, 8) : [];
    return similar.length > 0 ? `${lacks} Similar: ${similar.join(', ')}.` : undefined;
  }
  if (answer.matches?.length) return `${lacks} Use one of: ${answer.matches.slice(0, 6).map(scriptName).join(', ')}.`;
  if (answer.found && answer.full_name) return `${lacks} Write ${scriptName(answer.full_name)}.`;
  const similar = (answer.suggestions ?? []).filter((name) => /^Autodesk\.Revit\.[\w.]+$/.test(name)).slice(0, 8);
  const advice = similar.length > 0 ? ` Similar: ${similar.map(scriptName).join(', ')}.` : '';
  return `The Revit API has no type named ${member}.${advice}`;
};

const fromLibrary = async (
  owner: string | undefined,
  member: string,
  clone: CloneHint,
): Promise<string | undefined> => {
  const similar = similarSymbols(await loadLibrary(clone), member, 6);
  const names = similar.map(({ fullName }) => fullName).join(', ');
  return names
    ? `${owner ?? 'That pyRevit module'} has no ${member}. Similar (lookup_pyrevit_api): ${names}.`
    : undefined;
};

// [agent.admin] in pyRevit's machine config. pyRevit 7.0 has never heard of it.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { AGENT_RULES, type AgentKey, type AgentSettings } from './agent-settings.ts';
import type { IniSection } from './ini.ts';
import { decodeString } from './ini-values.ts';
import type { Look } from './stamps.ts';

export const PINNED_KEYS = ['enabled', 'policy', 'engine', 'user_skills'] as const;

/** The strictest value in any section wins. A blank or malformed one is the strictest there is. */
export const readPins = (sections: IniSection[]): Partial<AgentSettings> => {
  const pins: Partial<AgentSettings> = {};
  const readPin = <K extends AgentKey>(key: K): void => {
    const { values } = AGENT_RULES[key];
    const words = sections.flatMap((section) => section.get(key) ?? []).map((raw) => decodeString(raw).trim());
    const ranks = words.map((word) => values.findIndex((value) => String(value) === word.toLowerCase()));
    if (ranks.length > 0) pins[key] = values[Math.max(0, Math.min(...ranks))];
  };
  PINNED_KEYS.forEach(readPin);
  return pins;
};

/** By whether the clone's config library holds the class that reads them. Undefined when the library is not found. */
export const cloneReadsPins = (clone: string, look: Look): boolean | undefined => {
  const library = ['netcore', 'netfx', '']
    .map((runtime) => path.join(clone, 'bin', runtime, 'pyRevitLabs.Configurations.Ini.dll'))
    .find((file) => look(file)?.isFile());
  try {
    return library ? readFileSync(library).includes('AgentAdminPolicy') : undefined;
  } catch {
    return undefined;
  }
};

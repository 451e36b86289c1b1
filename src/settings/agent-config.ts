import { Failure } from '../platform/errors.ts';
import {
  AGENT_RULES,
  type AgentKey,
  type AgentSettings,
  type AgentValue,
  decodeSetting,
  isLooser,
} from './agent-settings.ts';
import { addinYears, attachedClone } from './attachments.ts';
import { type CloneHint, findClone, namedClone } from './clone.ts';
import { type ConfigFile, locateConfig } from './config-file.ts';
import type { IniSection } from './ini.ts';
import { decodeString } from './ini-values.ts';
import { configIn, pinsFolder, placesKey, readSection } from './places.ts';
import { cacheByStamps, type Look, statOf } from './stamps.ts';

/** The values in force, pins applied, and where they come from. A running host's `get_context.agent` knows better. */
export type AgentConfig = AgentSettings & {
  file: ConfigFile;
  /** What an administrator pinned in `pinsFile`. The policy's pin is a ceiling. */
  pins: Partial<AgentSettings>;
  pinsFile?: string;
  /** Files that cannot be read and values that pyRevit ignores, each with its next step. */
  problems: string[];
  /** A file that may hold any value cannot be read. The values here are then the strictest, and not to be reported. */
  unreadable?: { file: string; type: string; message: string };
};

const NOT_KNOWN = "pyRevit's agent settings are not known. ";

const cached = cacheByStamps<AgentConfig>();

/** pyRevit's [agent] settings. It never writes, and is cached by file stamps: do not change the result. */
export const readAgentConfig = (hint?: CloneHint): AgentConfig => {
  const clone = findClone(hint)?.path;
  return cached([clone, hint?.configRoot, hint?.perLaunch, ...placesKey()], (look) => read(clone, look, hint));
};

/** For whoever would report the values. */
export const refuseIfUnreadable = ({ unreadable }: AgentConfig): void => {
  if (unreadable) throw new Failure(unreadable.type, NOT_KNOWN + unreadable.message, { file: unreadable.file });
};

/** The Revit years that read another config than `inForce`, because their clones differ in having one. */
export const otherConfigs = (inForce: string): { year: string; file: string }[] =>
  (namedClone() ? [] : addinYears(statOf)).flatMap((year) => {
    const clone = attachedClone(year, statOf);
    const file = clone && locateConfig(clone, statOf).path;
    return file && file !== inForce ? { year, file } : [];
  });

const read = (clone: string | undefined, look: Look, hint?: CloneHint): AgentConfig => {
  const file = locateConfig(clone, look, hint);
  const machine = configIn(pinsFolder(), look);
  const chosen = readSection(file.readFrom, 'agent');
  const pinned = readSection(machine, 'agent.admin');
  const unreadable = unreadableFile(file.readFrom, chosen.failure) ?? unreadableFile(machine, pinned.failure);
  const problems = [
    ...(unreadable ? [NOT_KNOWN + unreadable.message] : []),
    ...chosen.ignored.map((line) => ignoredLine(file.readFrom, line)),
    ...pinned.ignored.map((line) => ignoredLine(machine, line)),
  ];
  const pins = readPins(pinned.values);

  const own = <K extends AgentKey>(key: K): AgentValue<K> => {
    const { values, fallback } = AGENT_RULES[key];
    const raw = chosen.values.get(key);
    const value = raw === undefined ? fallback : decodeSetting(key, raw);
    if (value !== undefined) return value;
    problems.push(
      `pyRevit does not understand "${key}" in ${file.readFrom}, and uses ${fallback}. Set it to ${values.join(' or ')}.`,
    );
    return fallback;
  };
  const policy = own('policy');
  return {
    enabled: pins.enabled ?? own('enabled'),
    policy: pins.policy && isLooser('policy', policy, pins.policy) ? pins.policy : policy,
    engine: pins.engine ?? own('engine'),
    user_skills: pins.user_skills ?? own('user_skills'),
    tab_highlight: own('tab_highlight'),
    ...(chosen.values.has('reckless') && { reckless: own('reckless') }),
    ...(chosen.values.has('session_start') && { session_start: own('session_start') }),
    ...(unreadable && { enabled: false, policy: 'readonly', user_skills: false, unreadable }),
    file,
    pins,
    pinsFile: Object.keys(pins).length > 0 ? machine : undefined,
    problems,
  };
};

const unreadableFile = (file: string | undefined, failure: Failure | undefined): AgentConfig['unreadable'] =>
  file && failure ? { file, type: failure.type, message: failure.message } : undefined;

const ignoredLine = (file: string | undefined, line: number): string =>
  `pyRevit ignores line ${line} of ${file}. A line holds only "[section]" or "key = value"; a comment needs its own.`;

/** A blank pin is none, and a malformed one takes the strictest value. */
const readPins = (section: IniSection): Partial<AgentSettings> => {
  const pins: Partial<AgentSettings> = {};
  const readPin = <K extends AgentKey>(key: K): void => {
    const word = decodeString(section.get(key) ?? '')
      .trim()
      .toLowerCase();
    const { values } = AGENT_RULES[key];
    if (word) pins[key] = values.find((value) => String(value) === word) ?? values[0];
  };
  for (const key of ['enabled', 'policy', 'engine', 'user_skills'] as const) readPin(key);
  return pins;
};

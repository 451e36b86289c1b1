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
import { cloneReadsPins, PINNED_KEYS, readPins } from './pins.ts';
import { configsIn, pinsFolder, placesKey, readSection } from './places.ts';
import { cacheByStamps, type Look, statOf } from './stamps.ts';

/** The values in force, pins applied, and where they come from. A running host's `get_context.agent` knows better. */
export type AgentConfig = AgentSettings & {
  file: ConfigFile;
  /** What an administrator pinned in `pinsFile`. The policy's pin is a ceiling. */
  pins: Partial<AgentSettings>;
  pinsFile?: string;
  /** Whether this pyRevit obeys pins. If that is not known, the values here assume so: report them with `describePins`. */
  readsPins?: boolean;
  /** The values that hold without the pins. */
  unpinned?: Pick<AgentSettings, (typeof PINNED_KEYS)[number]>;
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
  return cached([clone, hint?.configRoot, hint?.perLaunch, hint?.predatesPins, ...placesKey()], (look) =>
    read(clone, look, hint),
  );
};

/** For whoever would report the values. */
export const refuseIfUnreadable = ({ unreadable }: AgentConfig): void => {
  if (unreadable) throw new Failure(unreadable.type, NOT_KNOWN + unreadable.message, { file: unreadable.file });
};

/** What an administrator pinned, and whether that binds. Undefined when nothing is pinned. */
export const describePins = ({ pins, pinsFile, readsPins }: AgentConfig): string | undefined => {
  if (!pinsFile) return undefined;
  const pinned = Object.entries(pins).map(([key, value]) => `${key} = ${value}`);
  if (readsPins) return `An administrator pinned ${pinned.join(', ')} in ${pinsFile}`;
  return readsPins === false
    ? `This pyRevit ignores [agent.admin], so ${pinned.join(', ')} in ${pinsFile} is not in force.`
    : `${pinsFile} pins ${pinned.join(', ')}, which may not be in force: pyRevit 7.0 ignores [agent.admin].`;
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
  const chosen = readSection(file.readFrom, 'agent');
  // Every config there counts, or a user could add one that hides the administrator's.
  const machine = configsIn(pinsFolder(), look).map((path) => ({ path, ...readSection(path, 'agent.admin') }));
  const sections = [{ path: file.readFrom, ...chosen }, ...machine];
  const [unreadable] = sections.flatMap(({ path, failure }) => unreadableFile(path, failure) ?? []);
  const problems = [
    ...(unreadable ? [NOT_KNOWN + unreadable.message] : []),
    ...sections.flatMap(({ path, ignored }) => ignored.map((line) => ignoredLine(path, line))),
  ];
  const pins = readPins(machine.map(({ values }) => values));
  const pinning = machine.filter(({ values }) => PINNED_KEYS.some((key) => values.has(key)));
  const byClone = pinning.length > 0 && clone ? cloneReadsPins(clone, look) : undefined;
  const readsPins = byClone ?? (hint?.predatesPins ? false : undefined);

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
  const unpinned = {
    enabled: own('enabled'),
    policy: own('policy'),
    engine: own('engine'),
    user_skills: own('user_skills'),
  };
  const { policy = unpinned.policy, ...fixed } = readsPins === false ? {} : pins;
  return {
    ...unpinned,
    ...fixed,
    policy: isLooser('policy', unpinned.policy, policy) ? policy : unpinned.policy,
    tab_highlight: own('tab_highlight'),
    ...(chosen.values.has('reckless') && { reckless: own('reckless') }),
    ...(chosen.values.has('session_start') && { session_start: own('session_start') }),
    ...(unreadable && { enabled: false, policy: 'readonly', user_skills: false, unreadable }),
    file,
    pins,
    pinsFile: pinning.map(({ path }) => path).join(' and ') || undefined,
    ...(pinning.length > 0 && { readsPins, unpinned }),
    problems,
  };
};

const unreadableFile = (file: string | undefined, failure: Failure | undefined): AgentConfig['unreadable'] =>
  file && failure ? { file, type: failure.type, message: failure.message } : undefined;

const ignoredLine = (file: string | undefined, line: number): string =>
  `pyRevit ignores line ${line} of ${file}. A line holds only "[section]" or "key = value"; a comment needs its own.`;

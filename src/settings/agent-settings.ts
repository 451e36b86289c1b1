// The keys of pyRevit's [agent] section.
import { decodeBoolean, decodeString } from './ini-values.ts';

/** From the strictest to the loosest. */
export const POLICIES = ['readonly', 'ask', 'auto'] as const;

export type Policy = (typeof POLICIES)[number];

/** The last two belong to later hosts, and are present only when the file has them. */
export type AgentSettings = {
  enabled: boolean;
  policy: Policy;
  engine: 'ironpython' | 'cpython';
  user_skills: boolean;
  tab_highlight: boolean;
  reckless?: boolean;
  session_start?: 'user' | 'auto';
};

export type AgentKey = keyof AgentSettings;

export type AgentValue<K extends AgentKey = AgentKey> = Required<AgentSettings>[K];

type Rule<T> = {
  /** Where `guards` is set, from the strictest to the loosest. */
  values: readonly T[];
  fallback: T;
  guards: boolean;
  /** Completes "It takes effect …". */
  takesEffect: string;
};

const AT_LOAD = 'when you reload pyRevit or restart Revit';
const SWITCH = [false, true];

export const AGENT_RULES: { [K in AgentKey]: Rule<AgentValue<K>> } = {
  enabled: { values: SWITCH, fallback: false, guards: true, takesEffect: AT_LOAD },
  policy: { values: POLICIES, fallback: 'ask', guards: true, takesEffect: 'at the next request' },
  engine: {
    values: ['ironpython', 'cpython'],
    fallback: 'ironpython',
    guards: false,
    takesEffect: 'at the next request',
  },
  user_skills: { values: SWITCH, fallback: false, guards: true, takesEffect: 'when an agent next lists its skills' },
  tab_highlight: { values: SWITCH, fallback: true, guards: false, takesEffect: 'at the next run' },
  reckless: { values: SWITCH, fallback: false, guards: true, takesEffect: 'at the next run' },
  session_start: { values: ['user', 'auto'], fallback: 'user', guards: true, takesEffect: AT_LOAD },
};

/** Undefined for a value that pyRevit does not understand. */
export const decodeSetting = <K extends AgentKey>(key: K, raw: string): AgentValue<K> | undefined => {
  const { values, fallback } = AGENT_RULES[key];
  const decoded = typeof fallback === 'boolean' ? decodeBoolean(raw) : decodeString(raw).toLowerCase();
  return values.find((value) => value === decoded);
};

/** Whether `to` lets agents do more than `from`. */
export const isLooser = <K extends AgentKey>(key: K, to: AgentValue<K>, from: AgentValue<K>): boolean => {
  const { values, guards } = AGENT_RULES[key];
  return guards && values.indexOf(to) > values.indexOf(from);
};

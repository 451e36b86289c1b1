import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { keepsChanging, RETRY_DELAYS_MS, replaceIfUnchanged, sweepStaged } from '../platform/replace.ts';
import { withLock } from '../platform/turns.ts';
import { type AgentConfig, readAgentConfig, refuseIfUnreadable } from './agent-config.ts';
import { AGENT_RULES, type AgentKey, type AgentValue, decodeSetting, isLooser } from './agent-settings.ts';
import { type CloneHint, explainNoClone, findClone, namedClone } from './clone.ts';
import { isReadOnly } from './config-file.ts';
import { readIni, spliceIni } from './ini.ts';
import { updateSetupRecord } from './setup-record.ts';
import { isSettling, statOf } from './stamps.ts';

export type AgentChange = {
  key: AgentKey;
  from: AgentValue;
  to: AgentValue;
  changed: boolean;
  /** Agents may do more afterwards, so a person should be asked first. */
  loosens: boolean;
  /** Completes "It takes effect …". */
  takesEffect: string;
  /** The file in force. From an elevated process, also the user's own, which a Revit that is not elevated reads. */
  files: string[];
};

const SETTLE_TRIES = 40;

/** What `setAgentConfig` would do. It writes nothing, and throws the same refusals. */
export const planAgentChange = <K extends AgentKey>(key: K, to: AgentValue<K>, hint?: CloneHint): AgentChange => {
  // The clone decides which file is in force.
  if (namedClone() && !findClone(hint)) throw new Failure('clone_not_found', explainNoClone());
  const config = readAgentConfig(hint);
  if (config.unreadable?.file === config.file.readFrom) refuseIfUnreadable(config);
  const from = config[key] ?? AGENT_RULES[key].fallback;
  const changed = from !== to;
  if (changed) refuseIfManaged(config, key, to);
  const { path, source, overrides, locked, readFrom } = config.file;
  // A value that is already forced needs no write, so a rollout script can be run twice.
  const forced = locked || (key !== 'policy' && key in config.pins && config.readsPins === true);
  // A config that is made needlessly would keep the machine's from ever seeding it.
  const needless = !changed && readFrom !== path && source !== 'elevated';
  const also = source === 'elevated' && overrides && !isReadOnly(overrides, statOf) ? [overrides] : [];
  const loosens = isLooser<AgentKey>(key, to, from);
  const confirmed =
    loosens && (key === 'policy' || key === 'reckless') ? '; newer pyRevit first asks for a Yes in Revit' : '';
  const takesEffect = AGENT_RULES[key].takesEffect + confirmed;
  return { key, from, to, changed, loosens, takesEffect, files: forced || needless ? [] : [path, ...also] };
};

/** Changes one line of the config that pyRevit reads, whole or not at all. */
export const setAgentConfig = <K extends AgentKey>(key: K, to: AgentValue<K>, hint?: CloneHint): Promise<AgentChange> =>
  withLock('pyrevit-config', async () => {
    await waitUntilWritten(readAgentConfig(hint).file.readFrom);
    const change = planAgentChange(key, to, hint);
    const { path, readFrom } = readAgentConfig(hint).file;
    for (const file of change.files) await writeSetting(file, file === path ? readFrom : file, key, to);
    if (key === 'enabled' && change.changed) {
      updateSetupRecord(({ switched_on }) => ({
        switched_on: [...switched_on.filter((file) => !change.files.includes(file)), ...(to ? change.files : [])],
      }));
    }
    return change;
  });

/** Undoes our own switching on, in the very files in which it was done. */
export const switchHostOff = (files: string[]): Promise<void> =>
  withLock('pyrevit-config', async () => {
    for (const file of files) {
      if (isReadOnly(file, statOf)) throw new Failure('config_locked', `${file} is read-only, so the host stays on.`);
      await writeSetting(file, undefined, 'enabled', false);
    }
  });

const refuseIfManaged = ({ pins, pinsFile, file }: AgentConfig, key: AgentKey, to: AgentValue): void => {
  const pin = pins[key];
  if (pin !== undefined && pin !== to && (key !== 'policy' || isLooser<AgentKey>(key, to, pin))) {
    const limit = key === 'policy' ? `allows no policy looser than ${pin}` : `pinned ${key} to ${pin}`;
    const message = `An administrator ${limit}, under [agent.admin] in ${pinsFile}. Ask them to change it.`;
    throw new Failure('setting_pinned', message, { file: pinsFile });
  }
  if (!file.locked) return;
  const message =
    file.source === 'locked'
      ? `pyRevit reads ${file.path}, because ${file.why}. Ask them to change ${key} there.`
      : `pyRevit reads ${file.path}, which is read-only. Clear its read-only attribute, then try again.`;
  throw new Failure('config_locked', message, { file: file.path });
};

/** pyRevit rewrites its config in place, and a copy taken halfway would lose the rest. */
const waitUntilWritten = async (file: string | undefined): Promise<void> => {
  for (let tries = 0; file && tries < SETTLE_TRIES && isSettling(statOf(file)); tries++) await sleep(10);
};

/** `seed` is what a file that does not exist yet starts as. If pyRevit saves meanwhile, its new text is spliced. */
const writeSetting = async (file: string, seed: string | undefined, key: AgentKey, to: AgentValue): Promise<void> => {
  sweepStaged(file);
  for (const delay of RETRY_DELAYS_MS) {
    const before = ifPresent(() => readFileSync(file));
    const source = before ? file : (seed ?? file);
    const bytes = before ?? ifPresent(() => readFileSync(source)) ?? Buffer.alloc(0);
    const raw = readIni(bytes, source, 'agent').get(key);
    if (before && raw !== undefined && decodeSetting(key, raw) === to) return;
    const after = spliceIni(bytes, source, 'agent', key, JSON.stringify(to));
    if (await replaceIfUnchanged({ file, before, after, mode: 0o666 })) return;
    await sleep(delay);
    await waitUntilWritten(file);
  }
  throw keepsChanging(file);
};

import { cloneOf } from '../knowledge/loaded-clone.ts';
import { scanInstances } from '../pipe/instances.ts';
import { matchHosts } from '../pipe/select.ts';
import { asFailure } from '../platform/errors.ts';
import { isWsl, WSL_CAUSE, WSL_FIX } from '../platform/shells.ts';
import { readAgentConfig } from '../settings/agent-config.ts';
import { checkAccount, checkHome } from './account.ts';
import { type Check, type Diagnosis, fault, type Link, note } from './check.ts';
import { checkClients } from './clients.ts';
import { checkConfig, checkEnabled } from './config.ts';
import { checkHost } from './host.ts';
import { checkPause, checkPolicy } from './policy.ts';
import { checkPyrevit } from './pyrevit.ts';
import { checkRevit } from './revit.ts';
import { revitProcesses } from './revit-processes.ts';

const PRACTICE_ONLY =
  'Only the practice host is running, so Revit and pyRevit were not checked. To check them, run: pyrevit-tui doctor --revit=<year>';

export type DiagnoseOptions = {
  /** `cli` or `console`, for the journal. */
  client: string;
  /** A year, a pid, a clone or `practice`. Empty is every Revit, and so is none, unless the practice host runs alone. */
  revit?: string;
  signal?: AbortSignal;
  /** Gets each check as soon as it and all before it are known. */
  onCheck?: (check: Check) => void;
};

/** Walks the chain from this account to the agents' clients. It changes nothing. */
export const diagnose = async ({ client, revit, signal, onCheck }: DiagnoseOptions): Promise<Diagnosis> => {
  const named = revit?.trim().toLowerCase() ?? '';
  const checks: Check[] = [];
  const add = async (work: Promise<Check[]>): Promise<boolean> => {
    const found = await work;
    checks.push(...found);
    for (const check of found) onCheck?.(check);
    return found.every(({ state }) => state !== 'fault');
  };

  // Handshakes start servers, which is the slow part, so they go on meanwhile.
  const clients = guarded('clients', () => checkClients(signal));
  await add(guarded('account', checkAccount));
  const canSend = await add(guarded('home', checkHome));
  await add(
    guarded('revit', async () => {
      const registrations = await scanInstances();
      const live = registrations.flatMap((each) => (each.state === 'live' ? each.host : []));
      // Somebody who has started the practice host, and no Revit, wants that one checked.
      const isPractising =
        revit === undefined && live.length > 0 && live.every((host) => host.practice) && revitProcesses().length === 0;
      const selector = isPractising ? 'practice' : named;
      const hosts = matchHosts(live, selector);
      if (hosts.length === 0 && selector !== 'practice' && isWsl())
        return [fault('revit', 'inside_wsl', WSL_CAUSE, { fix: WSL_FIX })];
      if (isPractising) await add(Promise.resolve([note('revit', 'practice_only', PRACTICE_ONLY)]));
      const hint = hosts[0] ? cloneOf(hosts[0]) : { year: selector };
      if (selector !== 'practice' && !hosts[0]?.practice) {
        await add(guarded('pyrevit', () => checkPyrevit(hint, hosts.length > 0)));
        await add(guarded('config', () => checkConfig(readAgentConfig(hint))));
        await add(guarded('host', () => checkEnabled(readAgentConfig(hint), hosts.length > 0)));
      }
      await add(guarded('revit', () => checkRevit(registrations, hosts, selector)));
      const caller = { client, tool: 'get_context', signal };
      return canSend ? (await Promise.all(hosts.map((host) => checkHost(caller, host)))).flat() : [];
    }),
  );
  await add(guarded('policy', checkPolicy));
  await add(guarded('pause', checkPause));
  await add(clients);
  const first = checks.find(({ state }) => state === 'fault');
  return { healthy: !first, first, checks };
};

/** A check that cannot be made is a finding too, and must not hide the others. */
const guarded = async (link: Link, work: () => Check[] | Promise<Check[]>): Promise<Check[]> => {
  try {
    return await work();
  } catch (error) {
    const { type, message } = asFailure(error);
    return [
      fault(link, type, `The ${link} check could not be made.`, { detail: message, fix: 'Mend what its error names.' }),
    ];
  }
};

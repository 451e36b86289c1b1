// Who, besides administrators, controls a file or folder.
import { statSync } from 'node:fs';
import { loadWin32 } from './load-win32.ts';
import { isWindows } from './paths.ts';

/** Names of accounts and groups. An owner can always give themselves the right to write. */
export type Outsiders = { owner?: string; writers: string[] };

// SYSTEM, Administrators, the built-in Administrator, Domain and Enterprise Admins, and TrustedInstaller.
const ADMINISTRATORS =
  /^(SY|BA|LA|DA|EA|S-1-5-21(-\d+){3}-(500|512|519)|S-1-5-80-956008885-3418522649-1831038044-1853292631-2271478464)$/;
// Creator Owner and Owner Rights stand for the owner, who is judged apart.
const OWNER = /^(CO|OW)$/;
// Write, append, delete a child, delete, change the list, take ownership, and generic all and write.
const WRITE_BITS = 0x2 | 0x4 | 0x40 | 0x10000 | 0x40000 | 0x80000 | 0x10000000 | 0x40000000;
// SDDL spells the low bits as Active Directory's rights: DC is 0x2, LC is 0x4 and DT is 0x40.
const WRITE_RIGHTS = ['FA', 'FW', 'GA', 'GW', 'DC', 'LC', 'DT', 'SD', 'WD', 'WO', 'KA', 'KW'];
const GROUPS: Record<string, string> = { WD: 'Everyone', BU: 'Users', AU: 'Authenticated Users', IU: 'Interactive' };

export const outsidersOf = (file: string): Outsiders => {
  if (isWindows) return outsidersInSddl(loadWin32().readSecurity(file));
  const { uid, gid, mode } = statSync(file);
  const writers = [mode & 0o020 && gid !== 0 && `group ${gid}`, mode & 0o002 && 'everyone'];
  return { owner: uid === 0 ? undefined : `user ${uid}`, writers: writers.filter((name) => typeof name === 'string') };
};

/** Entries that deny are not weighed, so this may name one writer too many, and never one too few. */
export const outsidersInSddl = (sddl: string): Outsiders => {
  const owner = sddl.match(/^O:(S-[\d-]+|[A-Z]{2})/)?.[1];
  const granted = [...sddl.matchAll(/\((?:A|XA|OA);(\w*);(\w*);[^;]*;[^;]*;([\w-]+)/g)]
    .filter(([, flags = '', rights = '']) => !pairsOf(flags).includes('IO') && allowsWriting(rights))
    .map(([, , , account = '']) => account);
  // No access list at all leaves a file open to everyone.
  const writers = /D:(?![A-Z]*NO_ACCESS_CONTROL)/.test(sddl) ? granted : ['WD'];
  const nameOf = (account: string): string => GROUPS[account] ?? account;
  return {
    owner: owner && !ADMINISTRATORS.test(owner) ? nameOf(owner) : undefined,
    writers: [...new Set(writers)].filter((each) => !ADMINISTRATORS.test(each) && !OWNER.test(each)).map(nameOf),
  };
};

const allowsWriting = (rights: string): boolean =>
  /^0x/i.test(rights)
    ? (Number(rights) & WRITE_BITS) !== 0
    : pairsOf(rights).some((each) => WRITE_RIGHTS.includes(each));

const pairsOf = (letters: string): string[] => letters.match(/../g) ?? [];

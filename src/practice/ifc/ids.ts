import { sha256 } from '../../platform/digest.ts';

/** Something that needs an id. `tag` is the id that the file states for it. */
export type Claim = { guid?: string; tag?: string; recover?: boolean; assign: (id: number, uniqueId: string) => void };

/**
 * Gives each claim its own id, the same at every load. The first to state an id keeps it, and the rest count up from
 * the highest. Revit makes a GlobalId by XOR of the element id into the GUID of the session that created the element.
 * That gives back the UniqueId, and the ids of rooms and levels, which have no Tag, when a tagged element shares a session.
 */
export const assignIds = (claims: Claim[], isFromRevit: boolean, seed: string): void => {
  const ids = new Map<Claim, number>();
  const taken = new Set<number>();
  const sessions = new Map<string, number>();
  let highest = 999;
  const grant = (claim: Claim, id: number): boolean => {
    if (taken.has(id)) return false;
    ids.set(claim, id);
    taken.add(id);
    highest = Math.max(highest, id);
    return true;
  };
  const hexes = claims.map(({ guid }) => toHex(guid));
  for (const [index, claim] of claims.entries()) {
    const hex = hexes[index];
    if (!/^[1-9]\d{0,14}$/.test(claim.tag ?? '') || !grant(claim, Number(claim.tag))) continue;
    if (isFromRevit && hex && !sessions.has(hex.slice(0, 24)))
      sessions.set(hex.slice(0, 24), mix(hex, Number(claim.tag)));
  }
  const ceiling = 2 * highest;
  for (const [index, claim] of claims.entries()) {
    const hex = hexes[index];
    const session = claim.recover && hex && !ids.has(claim) ? sessions.get(hex.slice(0, 24)) : undefined;
    const id = hex && session !== undefined ? mix(hex, session) : 0;
    if (id > 0 && id < ceiling) grant(claim, id);
  }
  const fallback = sha256(seed).slice(0, 32);
  for (const [index, claim] of claims.entries()) {
    const id = ids.get(claim) ?? ++highest;
    const hex = hexes[index] ?? fallback;
    const session = ids.has(claim) ? hex.slice(0, 24) + word(mix(hex, id)) : hex;
    claim.assign(id, `${session.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}-${word(id)}`);
  }
};

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$';
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** A GlobalId is 128 bits in base 64, with an alphabet of its own. */
const toHex = (guid: string | undefined): string | undefined => {
  if (!guid || !/^[0-3][\w$]{21}$/.test(guid)) return undefined;
  let text = 'AA';
  for (const digit of guid) text += BASE64[DIGITS.indexOf(digit)];
  return Buffer.from(text, 'base64').toString('hex', 2);
};

const mix = (hex: string, value: number): number => (Number.parseInt(hex.slice(24), 16) ^ value) >>> 0;
const word = (value: number): string => value.toString(16).padStart(8, '0');

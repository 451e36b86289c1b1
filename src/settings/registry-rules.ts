import * as z from 'zod';
import type { RegistryKey, RegistryValue } from '../platform/win32-registry.ts';
import { rulesSchema } from './office-rules.ts';
import { readSwitch } from './switch.ts';

/**
 * A registry key as the JSON that would say the same, ready to be validated. Group Policy writes DWORDs and lists of
 * lines; `reg add` and most scripts write plain text.
 */
export const rulesInKey = ({ values, firstSubkey }: RegistryKey): Record<string, unknown> => {
  if (firstSubkey !== undefined)
    throw new Error(`it has a subkey "${firstSubkey}". Each rule is a value, and a list is a multi-string value`);
  // Every key may have a nameless value, which `reg add` sets to nothing.
  const named = Object.entries(values).filter(([name, value]) => name !== '' || value !== '');
  return Object.fromEntries(named.map(([name, value]) => [name.toLowerCase(), asJson(name.toLowerCase(), value)]));
};

const asJson = (name: string, value: RegistryValue): unknown => {
  const rule = Object.entries(rulesSchema.shape)
    .find(([key]) => key === name)?.[1]
    .unwrap();
  if (rule instanceof z.ZodArray && value !== null) return String(value).match(/[^\s,;]+/g) ?? [];
  if (rule instanceof z.ZodLiteral) return Number(value);
  if (!(rule instanceof z.ZodBoolean)) return value;
  return /^[01]$/.test(String(value)) ? String(value) === '1' : (readSwitch(String(value)) ?? value);
};

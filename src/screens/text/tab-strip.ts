import { muted, toned, type Words } from './words.ts';
import { widthOf } from './wrap.ts';

/** A strip of tabs. When the names do not all fit, only the open one is given. */
export const tabStrip = (names: string[], open: number, width: number, keys: string = '←→'): Words => {
  if (names.length === 1) return toned(names[0] ?? '', 'strong');
  const tabs = names.map((name, index) => (index === open ? toned(`[${name}]`, 'heading') : muted(` ${name} `)));
  return widthOf(tabs) <= width ? tabs : [tabs[open], muted(` ${open + 1}/${names.length} ${keys}`)];
};

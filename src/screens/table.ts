import type { ScreenRow } from './shell/navigation.ts';

/** The screens, in the order of their number keys. Each is one file, loaded at its first visit. */
export const SCREENS: ScreenRow[] = [
  { name: 'Runs', load: () => import('./runs.ts') },
  { name: 'Events', load: () => import('./events.ts') },
];

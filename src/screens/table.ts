import type { ScreenRow } from './shell/navigation.ts';

/** The screens, in the order of their number keys. Each is one file, loaded at its first visit. */
export const SCREENS: ScreenRow[] = [
  { name: 'Runs', load: () => import('./runs.ts') },
  { name: 'Events', load: () => import('./events.ts') },
  { name: 'Hosts', load: () => import('./hosts.ts') },
  { name: 'Settings', load: () => import('./settings.ts') },
  { name: 'Clients', load: () => import('./clients.ts') },
  { name: 'Doctor', load: () => import('./doctor.ts') },
  { name: 'Skills', load: () => import('./skills.ts') },
  { name: 'Tools', load: () => import('./tools.ts') },
];

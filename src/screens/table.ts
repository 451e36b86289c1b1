import type { ScreenRow } from './shell/navigation.ts';

/** The screens, in the order of their number keys. Each is one file, loaded at its first visit. */
export const SCREENS: ScreenRow[] = [
  { name: 'Runs', load: () => import('./runs.tsx') },
  { name: 'Events', load: () => import('./events.tsx') },
  { name: 'Revit', load: () => import('./hosts.tsx') },
  { name: 'Settings', load: () => import('./settings.tsx') },
  { name: 'Clients', load: () => import('./clients.tsx') },
  { name: 'Doctor', load: () => import('./doctor.tsx') },
  { name: 'Skills', load: () => import('./skills.tsx') },
  { name: 'Tools', load: () => import('./tools.tsx') },
];

import { isWindows } from '../../platform/paths.ts';

type Shades = readonly [dark: number, light: number];

// Colours of the 256-colour cube, for a dark and a light background.
const TONES = {
  plain: undefined,
  strong: undefined,
  muted: [246, 242],
  faint: [240, 248],
  accent: [75, 25],
  heading: [75, 25],
  good: [78, 28],
  wait: [80, 30],
  person: [214, 130],
  warning: [179, 130],
  bad: [203, 160],
  alarm: [203, 160],
  keyword: [176, 90],
  string: [150, 28],
  number: [215, 130],
  /** Text on a strong ground. */
  ink: [16, 231],
} satisfies Record<string, Shades | undefined>;

const GROUNDS = {
  selected: [237, 254],
  failing: [52, 224],
  accent: [75, 25],
  good: [78, 28],
  wait: [80, 30],
  plain: [246, 242],
  person: [214, 130],
  bad: [203, 160],
  alarm: [203, 160],
} satisfies Record<string, Shades>;

export type Tone = keyof typeof TONES;
export type Ground = keyof typeof GROUNDS;
export type Theme = { isLight: boolean; hasColour: boolean; glyphs?: string };

const BOLD: Tone[] = ['strong', 'heading', 'person', 'alarm', 'ink'];

const GLYPHS = '╭╮╰╯─│┃▌●○·…←→↑↓✓×›█▸▾▀';
const ASCII = '++++-|#>*o-~<>^v+x>#>v#';
// Windows' console host borrows nothing from other fonts, so it gets only what every Windows font has (WGL4).
const WGL4 = '┌┐└┘─│█▌●○·…←→↑↓√×›█►▼▀';
const ANY_GLYPH = new RegExp(`[${GLYPHS}]`, 'g');

export const themeFrom = (options: { theme?: string; ascii?: boolean }, env: NodeJS.ProcessEnv): Theme => ({
  isLight: options.theme ? options.theme === 'light' : /;(7|15)$/.test(env.COLORFGBG ?? ''),
  hasColour: !env.NO_COLOR && env.FORCE_COLOR !== '0',
  glyphs: options.ascii ? ASCII : isConsoleHost(env) ? WGL4 : undefined,
});

export const toneColour = (theme: Theme, tone: Tone = 'plain'): string | undefined => inkColour(theme, TONES[tone]);

export const groundColour = (theme: Theme, ground: Ground | undefined): string | undefined =>
  inkColour(theme, ground && GROUNDS[ground]);

export const isBold = (tone: Tone = 'plain'): boolean => BOLD.includes(tone);

export const canShowPictures = ({ hasColour, glyphs }: Theme): boolean => hasColour && glyphs !== ASCII;

/** Swaps each border and mark for one of the same width that the font has. */
export const inGlyphs = (text: string, glyphs: string): string =>
  text.replace(ANY_GLYPH, (mark) => glyphs.charAt(GLYPHS.indexOf(mark)));

const inkColour = ({ hasColour, isLight }: Theme, shades: Shades | undefined): string | undefined =>
  hasColour && shades ? `ansi256(${shades[isLight ? 1 : 0]})` : undefined;

const isConsoleHost = (env: NodeJS.ProcessEnv): boolean =>
  isWindows && !env.WT_SESSION && !env.TERM_PROGRAM && !env.TERM;

import { isWindows } from '../../platform/paths.ts';

// Each style as a colour of the 256-colour cube for a dark and a light background, and as attributes that need none.
const STYLES = {
  plain: [undefined, undefined],
  strong: [undefined, undefined, '1'],
  muted: [246, 242],
  faint: [240, 248],
  accent: [75, 25],
  heading: [75, 25, '1'],
  good: [78, 28],
  wait: [80, 30],
  person: [214, 130, '1'],
  warning: [179, 130],
  bad: [203, 160],
  alarm: [203, 160, '1'],
  keyword: [176, 90],
  string: [150, 28],
  number: [215, 130],
  /** Text on a strong ground. */
  ink: [16, 231, '1'],
} as const;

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
} as const;

export type Style = keyof typeof STYLES;
export type Ground = keyof typeof GROUNDS;
export type Theme = { isLight: boolean; hasColour: boolean; glyphs?: string };

const GLYPHS = '╭╮╰╯─│┃▌●○·…←→↑↓✓×›█';
const ASCII = '++++-|#>*o-~<>^v+x>#';
// Windows' console host borrows nothing from other fonts, so it gets only what every Windows font has (WGL4).
const WGL4 = '┌┐└┘─│█▌●○·…←→↑↓√×›█';
const ANY_GLYPH = new RegExp(`[${GLYPHS}]`, 'g');

export const themeFrom = (options: { theme?: string; ascii?: boolean }, env: NodeJS.ProcessEnv): Theme => ({
  isLight: options.theme ? options.theme === 'light' : /;(7|15)$/.test(env.COLORFGBG ?? ''),
  hasColour: !env.NO_COLOR && env.FORCE_COLOR !== '0',
  glyphs: options.ascii ? ASCII : isConsoleHost(env) ? WGL4 : undefined,
});

/** The parameters that follow a reset in the escape sequence for this look. */
export const codesOf = (theme: Theme, style: Style = 'plain', ground?: Ground): string => {
  const shade = theme.isLight ? 1 : 0;
  const look: readonly [number | undefined, number | undefined, string?] = STYLES[style];
  const colour = theme.hasColour && look[shade] ? `;38;5;${look[shade]}` : '';
  const behind = ground ? (theme.hasColour ? `;48;5;${GROUNDS[ground][shade]}` : ';7') : '';
  return `${look[2] ? ';1' : ''}${colour}${behind}`;
};

export const inGlyphs = (text: string, { glyphs }: Theme): string =>
  glyphs ? text.replace(ANY_GLYPH, (mark) => glyphs.charAt(GLYPHS.indexOf(mark))) : text;

const isConsoleHost = (env: NodeJS.ProcessEnv): boolean =>
  isWindows && !env.WT_SESSION && !env.TERM_PROGRAM && !env.TERM;

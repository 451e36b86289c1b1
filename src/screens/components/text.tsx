// The only file that uses Ink's own Text, so all that is drawn has had its control characters spelled out.
import { Box, Text as InkText } from 'ink';
import { createContext, memo, type ReactNode, use } from 'react';
import { type Ground, groundColour, isBold, type Theme, type Tone, toneColour } from '../text/theme.ts';
import { type Phrase, phrasesOf, type Words } from '../text/words.ts';

export const ThemeContext = createContext<Theme>({ isLight: false, hasColour: false });
/** True behind a dialog. */
export const FadedContext = createContext(false);
const GroundContext = createContext<Ground | undefined>(undefined);

const WIDEST_ROW = 600;

type TextProps = { children: Words; tone?: Tone; longest?: number };

/** One row, which ends in an ellipsis where it does not fit. */
export const Text = ({ children, tone, longest = WIDEST_ROW }: TextProps): ReactNode => {
  const parts = phrasesOf(children, longest).map((phrase) => ({ ...phrase, tone: phrase.tone ?? tone }));
  return parts.length > 1 ? <InkText wrap="truncate">{styled(parts)}</InkText> : styled(parts);
};

export const Rows = ({ rows }: { rows: Words[] }): ReactNode =>
  rows.map((words, index) => (
    <Box key={index} height={1} flexShrink={0}>
      <Text>{words}</Text>
    </Box>
  ));

/** A row that is known to fit. Ink draws texts side by side in half the time that it takes for nested ones. */
export const FittedText = ({ children, indent }: { children: Words; indent?: number }): ReactNode => (
  <Box height={1} flexShrink={0} paddingLeft={indent}>
    {styled(phrasesOf(children))}
  </Box>
);

/** A row on a coloured ground, or in reverse video where there is no colour. */
export const Bar = ({ ground, width, children }: { ground: Ground; width: number; children: ReactNode }): ReactNode => {
  const [theme, isFaded] = [use(ThemeContext), use(FadedContext)];
  return (
    <GroundContext value={ground}>
      <Box width={width} height={1} flexShrink={0} backgroundColor={isFaded ? undefined : groundColour(theme, ground)}>
        {!theme.hasColour && (
          <Box position="absolute">
            <Styled text={' '.repeat(width)} />
          </Box>
        )}
        {children}
      </Box>
    </GroundContext>
  );
};

/** A run of cells that are each two pixels of a picture, one above the other, in the terminal's 256 colours. */
export const Pixels = ({ upper, lower, count }: { upper: number; lower: number; count: number }): ReactNode => (
  <InkText color={upper === lower ? undefined : `ansi256(${upper})`} backgroundColor={`ansi256(${lower})`}>
    {(upper === lower ? ' ' : '▀').repeat(count)}
  </InkText>
);

export const useColour = (tone: Tone): string | undefined =>
  toneColour(use(ThemeContext), use(FadedContext) ? 'faint' : tone);

const styled = (phrases: Phrase[]): ReactNode[] => phrases.map((phrase, index) => <Styled key={index} {...phrase} />);

const Styled = memo(({ text, tone, ground }: Phrase): ReactNode => {
  const [theme, isFaded, barGround] = [use(ThemeContext), use(FadedContext), use(GroundContext)];
  const look = isFaded
    ? { color: toneColour(theme, 'faint') }
    : {
        color: toneColour(theme, tone),
        bold: isBold(tone),
        backgroundColor: groundColour(theme, ground),
        inverse: !theme.hasColour && Boolean(ground ?? barGround),
      };
  return (
    <InkText wrap="truncate" {...look}>
      {text}
    </InkText>
  );
});

// What details and dialogs are written in. Each draws nothing when it has nothing to say, and all of it wraps.
import { Box } from 'ink';
import { Children, type ReactNode } from 'react';
import { stringifyJson } from '../../platform/json.ts';
import { jsonLines } from '../text/json-lines.ts';
import type { Tone } from '../text/theme.ts';
import { commandWords, muted, toned, type Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';
import { Indented, Lines } from './scroll-view.tsx';

export type Fact = [label: string, value: Words];

type Parent = { children: ReactNode };

const WIDEST_LABEL = 24;
const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '~': 'accent', '@': 'accent' };

/** Blocks with a blank row between them. */
export const Stack = ({ children }: Parent): ReactNode => (
  <Box flexDirection="column" flexShrink={0} rowGap={1}>
    {children}
  </Box>
);

/** Blocks with none. */
export const Tight = ({ children }: Parent): ReactNode => (
  <Box flexDirection="column" flexShrink={0}>
    {children}
  </Box>
);

/** Its content is indented, so that no outside text can pass for a heading. Left out when every child is falsy. */
export const Section = ({ title, children }: Parent & { title: string }): ReactNode => {
  const content = Children.toArray(children).filter(Boolean);
  return (
    content.length > 0 && (
      <Tight>
        <Line>{toned(title, 'heading')}</Line>
        <Indented>{content}</Indented>
      </Tight>
    )
  );
};

/** `hang` indents its further rows. */
export const Line = ({ children, hang }: { children: Words; hang?: number }): ReactNode => (
  <Each items={[children]} line={(words): Words => words} hang={hang} />
);

/** A line for each item, made only when it is needed. */
export const Each = <Item,>(props: { items: Item[]; line: (item: Item) => Words; hang?: number }): ReactNode => {
  const { items, line, hang = 0 } = props;
  const source = {
    count: items.length,
    line: (at: number): Words => line(items[at] as Item),
    hang: (): number => hang,
  };
  return items.length > 0 && <Lines source={source} />;
};

export const Paragraph = ({ children, tone }: { children: string | string[] | undefined; tone?: Tone }): ReactNode => (
  <Each items={linesOf([children].flat().join(''))} line={(text): Words => toned(text, tone)} />
);

/** Labels and values in two columns. A fact with no value is left out. */
export const Facts = ({ facts }: { facts: Fact[] }): ReactNode => {
  const known = facts.filter(([, value]) => value);
  const width = known.reduce((widest, [label]) => Math.min(WIDEST_LABEL, Math.max(widest, widthOf(label))), 0);
  const line = ([label, value]: Fact): Words => [
    muted(label),
    ' '.repeat(Math.max(0, width - widthOf(label)) + 2),
    value,
  ];
  return <Each items={known} line={line} hang={width + 2} />;
};

export const Bullets = ({ title, items, tone }: { title: string; items: string[]; tone: Tone }): ReactNode => (
  <Section title={title}>
    {items.length > 0 && <Each items={items} line={(item): Words => [toned('● ', tone), item]} hang={2} />}
  </Section>
);

export const Command = ({ children }: { children: string }): ReactNode => (
  <Line hang={2}>{commandWords(children)}</Line>
);

export const Diff = ({ children }: { children: string }): ReactNode => (
  <Each items={linesOf(children)} line={(text): Words => toned(text, DIFF_TONES[text.charAt(0)] ?? 'muted')} hang={1} />
);

export const JsonText = ({ children }: { children: string }): ReactNode => <Lines source={jsonLines(children)} />;

/** A value under a heading. Left out when it is absent or empty. */
export const JsonSection = ({ title, value }: { title: string; value: unknown }): ReactNode => {
  const text = stringifyJson(value);
  return <Section title={title}>{!['null', '{}', '[]'].includes(text) && <JsonText>{text}</JsonText>}</Section>;
};

export const linesOf = (text: string): string[] => (text.trim() ? text.trimEnd().split(/\r?\n/) : []);

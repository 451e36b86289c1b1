import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Size } from '../panels/panel.ts';
import type { TextField } from '../text/text-field.ts';
import { muted, toned, type Words } from '../text/words.ts';
import { widthOf, wrapWords } from '../text/wrap.ts';
import { DialogBox, dialogWidth } from './dialog.tsx';
import { Scrollbar } from './pane.tsx';
import { Rows, Text } from './text.tsx';

export type Input = { name: string; hint?: string; options?: string[]; text: TextField };

type Props = Size & { title: string; inputs: Input[]; focus: number; problem: string };

const WIDEST = 90;
const WIDEST_LABEL = 24;

export const FormView = ({ title, inputs, focus, problem, ...room }: Props): ReactNode => {
  const width = dialogWidth(room.width, WIDEST);
  const labelWidth = Math.min(WIDEST_LABEL, Math.max(...inputs.map(({ name }) => widthOf(name))));
  const notes = [muted(inputs[focus]?.hint ?? ''), toned(problem, 'bad')].flatMap((note) =>
    note.text ? wrapWords(note, width - 4, 3) : [],
  );
  const height = Math.max(1, room.height - 3 - notes.length);
  const top = Math.max(0, focus - height + 1);
  return (
    <DialogBox title={title} tone="accent" width={width}>
      <Box flexDirection="column" paddingX={1}>
        {inputs.slice(top, top + height).map((input) => (
          <Box key={input.name} columnGap={2}>
            <Box width={labelWidth} flexShrink={0}>
              <Text tone={input === inputs[focus] ? 'heading' : 'muted'}>{input.name}</Text>
            </Box>
            <Text>{shownValue(input, input === inputs[focus], width - labelWidth - 6)}</Text>
          </Box>
        ))}
        <Rows rows={['', ...notes]} />
      </Box>
      <Scrollbar extent={[top / inputs.length, (top + height) / inputs.length]} height={height} />
    </DialogBox>
  );
};

const shownValue = ({ text, options }: Input, isFocused: boolean, width: number): Words => {
  if (options) return [muted('← '), toned(text.text || '(none)', isFocused ? 'strong' : 'plain'), muted(' →')];
  return isFocused ? text.shownIn(width) : text.text;
};

import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Size } from '../panels/panel.ts';
import { hintedBindings } from '../shell/dispatch.ts';
import { type Binding, nameOfKey } from '../shell/keys.ts';
import { state } from '../shell/store.ts';
import { chip, commandWords, joined, muted, toned, type Words } from '../text/words.ts';
import { widthOf, wrapWords } from '../text/wrap.ts';
import { FittedText, Rows, Text } from './text.tsx';

const ALWAYS_SHOWN = ['enter', 'escape', 'right', 'p', '?', 'q'];

/** The notes, and as many of the keys as fit. */
export const Footer = ({ notes, width }: { notes: Words[]; width: number }): ReactNode => {
  const bindings = hintedBindings();
  const isKept = ({ keys }: Binding): boolean => ALWAYS_SHOWN.includes(keys[0] ?? '');
  let room = width - 1 - widthOf(joined(bindings.filter(isKept).map(hintOf), '  '));
  const Hints = room < 0 ? Text : FittedText;
  const shown = bindings.filter((binding) => {
    if (!isKept(binding)) room -= widthOf(hintOf(binding)) + 2;
    return isKept(binding) || room >= 0;
  });
  return (
    <Box flexDirection="column" flexShrink={0} paddingLeft={1}>
      <Rows rows={notes} />
      <Hints>{joined(shown.map(hintOf), '  ')}</Hints>
    </Box>
  );
};

/** The demo's commentary, and what became of the last action. */
export const noteRows = ({ width, height }: Size): Words[] => {
  const { story, notice, dialogs } = state;
  const hasStory = story && (height >= 20 || (dialogs.length === 0 && !notice));
  const told = hasStory ? wrapWords([chip('DEMO', 'wait'), ' ', story], width - 2, 2, 7) : [];
  if (!notice) return told;
  const [message, command] = [toned(notice.text, notice.tone), notice.cli && commandWords(notice.cli)];
  if (widthOf([message, command]) + 4 <= width) return [...told, [message, '  ', command]];
  return [...told, ...wrapWords(message, width - 2, 4), ...(command ? wrapWords(command, width - 1, 3, 2) : [])];
};

export const hintOf = ({ keys, label }: Binding): Words => [
  toned(nameOfKey(keys[0] ?? ''), 'heading'),
  muted(` ${label}`),
];

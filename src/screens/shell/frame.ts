import { command } from '../kit/blocks.ts';
import { chip, clip, hanging, join, type Line, line, muted, span, textOf, widthOf } from '../kit/line.ts';
import { drawOver, type Size } from '../kit/pane.ts';
import { wrap } from '../kit/wrap.ts';
import { alerts } from '../live/attention.ts';
import { activeBindings, topLayer } from './dispatch.ts';
import { drawHeader, hostLines, rulesLine } from './header.ts';
import { type Binding, nameOfKey } from './keys.ts';
import { navigation } from './navigation.ts';
import { state } from './store.ts';

const SMALLEST: Size = { width: 40, height: 10 };
const ALWAYS_SHOWN = ['enter', 'escape', 'p', '?', 'q'];

/** The whole screen: never more than `height` lines of `width` cells. */
export const drawFrame = ({ width, height }: Size): Line[] => {
  state.isCramped = width < SMALLEST.width || height < SMALLEST.height;
  if (state.isCramped) {
    const text = alerts().length > 0 ? 'Something needs you. Enlarge the window.' : 'Enlarge the window. q quits.';
    return wrap([span(text)], width).slice(0, height);
  }
  const header = drawHeader(width, height);
  const notes = [...drawStory(width, height), ...drawNotice(width)].slice(-Math.max(1, height - header.length - 6));
  const size = { width, height: height - header.length - notes.length - 1 };
  const screen = navigation.view?.draw(size) ?? [];
  const dialog = state.dialogs.at(-1)?.draw(size);
  return [...header, ...(dialog ? drawOver(screen, dialog, width) : screen), ...notes, drawFooter(width)];
};

/** The same for a screen reader. */
export const speakFrame = (): string[] => [
  // With their ages, the hosts would be read out again every minute.
  ...[...hostLines({ withAge: false }), rulesLine()].map(textOf),
  ...alerts().map(({ label, text, hint = '' }) => span(`${label} ${text} ${hint}`).text),
  state.story ?? '',
  ...(topLayer()?.speak() ?? []),
  state.notice ? textOf(line(state.notice.text, state.notice.cli && line(' ', command(state.notice.cli)))) : '',
  `Keys: ${textOf(join(hinted().map(drawHint), ', '))}`,
];

const drawStory = (width: number, height: number): Line[] => {
  if (!state.story || (height < 20 && (state.dialogs.length > 0 || state.notice))) return [];
  return wrap(line(' ', chip('DEMO', 'wait'), hanging(' '), state.story), width - 1).slice(0, 2);
};

const drawNotice = (width: number): Line[] => {
  if (!state.notice) return [];
  const { text, style, cli } = state.notice;
  const message = line(hanging(' '), span(text, style));
  const equivalent = cli ? line(' ', command(cli)) : [];
  if (widthOf(message) + widthOf(equivalent) + 2 <= width) return [line(message, ' ', equivalent)];
  return [...wrap(message, width - 1).slice(0, 4), ...(cli ? wrap(equivalent, width).slice(0, 3) : [])];
};

const drawFooter = (width: number): Line => {
  const bindings = hinted();
  const isKept = ({ keys }: Binding): boolean => ALWAYS_SHOWN.includes(keys[0] ?? '');
  let room = width - 1 - widthOf(join(bindings.filter(isKept).map(drawHint), '  '));
  const shown = bindings.filter((binding) => {
    if (!isKept(binding)) room -= widthOf(drawHint(binding)) + 2;
    return isKept(binding) || room >= 0;
  });
  return clip(line(' ', join(shown.map(drawHint), '  ')), width);
};

/** Of two bindings of one key, only the first can be reached. */
const hinted = (): Binding[] =>
  activeBindings().filter(
    (binding, _, all) => binding.label && all.find(({ keys }) => keys.includes(binding.keys[0] ?? '')) === binding,
  );

const drawHint = ({ keys, label }: Binding): Line => [span(nameOfKey(keys[0] ?? ''), 'heading'), muted(` ${label}`)];

import { status } from '../live/status.ts';
import { globalKeys } from './global-keys.tsx';
import { type Input, P_KEYS, PAUSE_KEY } from './input.ts';
import { type Binding, perform, usable } from './keys.ts';
import { goToRun, navigation } from './navigation.ts';
import { type Layer, type Notice, notify, state, update } from './store.ts';

const FEW_KEYS = 5;

export const topLayer = (): Layer | undefined => state.dialogs.at(-1) ?? navigation.view;

/** The bindings that a key press is matched against, in order. */
const activeBindings = (): Binding[] => {
  const layer = topLayer();
  const isTyping = layer?.typing !== undefined && !state.isCramped;
  const isOnScreen = !isTyping && !state.isCramped && state.dialogs.length === 0;
  // Agents can be stopped from anywhere, but let go only from a screen.
  const stops = ({ keys }: Binding): boolean =>
    keys.includes(PAUSE_KEY) || (keys.includes('p') && !isTyping && !status.isPaused);
  const globals = globalKeys().filter((key) => isOnScreen || stops(key) || (state.isCramped && key.keys.includes('q')));
  if (state.isCramped) return globals;
  return usable([...(layer?.bindings() ?? []), ...globals]);
};

/** Those that the footer names. Of two bindings of one key, only the first can be reached. */
export const hintedBindings = (): Binding[] =>
  activeBindings().filter(
    (binding, _, all) => binding.label && all.find(({ keys }) => keys.includes(binding.keys[0] ?? '')) === binding,
  );

export const dispatch = (input: Input): void => {
  update({ notice: undefined, lastKeyAt: performance.now() });
  const layer = topLayer();
  const typing = state.isCramped ? undefined : layer?.typing;
  if ('text' in input) {
    if (typing) typing.insert(input.text);
    else if (state.dialogs.length > 0) layer?.onStray?.();
    else if (input.text) void perform(() => jumpToPasted(input.text));
    return;
  }
  const { onlyMoves } = input;
  const key = !typing && P_KEYS.includes(input.key) ? 'p' : input.key;
  const binding = activeBindings().find(({ keys }) => keys.includes(key));
  if (key === 'ctrl+c') update({ exit: 'quit' });
  else if (binding && (binding.moves || !onlyMoves)) void perform(() => binding.run(key), binding.cli);
  else if (typing) typing.press(key);
  else {
    layer?.onStray?.();
    notify(whyNoKey(key));
  }
};

/** No other key is guessed from its place: on a Russian layout the Y key is the first letter of "no". */
const whyNoKey = (key: string): Notice | undefined => {
  if (/^[A-Z]$/.test(key) && activeBindings().some(({ keys }) => keys.includes(key.toLowerCase())))
    return { text: `${key} is not a key here, but ${key.toLowerCase()} is. Is Caps Lock on?`, tone: 'warning' };
  if (!/^(?!\p{Script=Latin})\p{L}$/u.test(key)) return undefined;
  return {
    text: `${key} is not a key: switch the keyboard to Latin letters. Ctrl+P pauses agents.`,
    tone: 'warning',
  };
};

const jumpToPasted = async (text: string): Promise<Notice | undefined> => {
  const id = (await import('../../requests/lookup.ts')).cleanId(text);
  if (!id || !/^(req-[0-9a-f]+|[0-9a-f]{4,})$/.test(id)) {
    const advice =
      text.length <= FEW_KEYS ? 'If you typed that, press each key again.' : 'Paste a request id to go to its run.';
    return { text: `Pasted text is never taken as keys. ${advice}`, tone: 'muted' };
  }
  await goToRun(id);
  return undefined;
};

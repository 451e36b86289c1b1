import { globalKeys } from './global-keys.ts';
import type { Input } from './input.ts';
import { type Binding, perform, usable } from './keys.ts';
import { goToRun, navigation } from './navigation.ts';
import { type Layer, type Notice, state, update } from './store.ts';

export const topLayer = (): Layer | undefined => state.dialogs.at(-1) ?? navigation.view;

/** The bindings that a key press is matched against, in order. */
export const activeBindings = (): Binding[] => {
  const layer = topLayer();
  const isModal = state.dialogs.length > 0 || layer?.typing;
  return usable([...(layer?.bindings() ?? []), ...(isModal ? [] : globalKeys())]);
};

export const dispatch = (input: Input): void => {
  update({ notice: undefined, lastKeyAt: performance.now() });
  const typing = topLayer()?.typing;
  if ('text' in input) {
    if (typing) typing.insert(input.text);
    else if (state.dialogs.length === 0 && input.text) void perform(() => jumpToPasted(input.text));
    return;
  }
  const { key } = input;
  const binding = activeBindings().find(({ keys }) => keys.includes(key));
  if (key === 'ctrl+c') update({ exit: 'quit' });
  else if (binding) void perform(() => binding.run(key), binding.cli);
  else typing?.press(key);
};

const jumpToPasted = async (text: string): Promise<Notice | undefined> => {
  const id = (await import('../../requests/lookup.ts')).cleanId(text);
  if (!id || !/^(req-[0-9a-f]+|[0-9a-f]{4,})$/.test(id)) {
    return { text: 'Pasted text is never taken as keys. Paste a request id to go to its run.', style: 'muted' };
  }
  await goToRun(id);
  return undefined;
};

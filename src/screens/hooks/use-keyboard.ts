import { useInput, usePaste, useStdout } from 'ink';
import { useEffect, useState } from 'react';
import { ASK_FOR_BACKGROUND, listenForBackground } from '../shell/background.ts';
import { keysOf } from '../shell/input.ts';
import { receiveKeys, receivePaste } from '../shell/keyboard.ts';

/** Hands keys and pastes to the bindings. Returns whether the background is light, once the terminal has said. */
export const useKeyboard = (asksForBackground: boolean): boolean | undefined => {
  const { stdout } = useStdout();
  const [isLight, setIsLight] = useState<boolean>();
  const [isAnswer] = useState(() => listenForBackground(setIsLight));
  useInput((text, key) => receiveKeys(keysOf(text, key).filter((name) => !isAnswer(name))));
  usePaste(receivePaste);
  useEffect(() => {
    if (asksForBackground) stdout.write(ASK_FOR_BACKGROUND);
  }, [asksForBackground, stdout]);
  return isLight;
};

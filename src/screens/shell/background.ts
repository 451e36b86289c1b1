// Asks the terminal for its background colour (OSC 11). Ink does not know the answer's form, and reports it as keys.

export const ASK_FOR_BACKGROUND = '\x1b]11;?\x07';

const LONGEST_ANSWER_MS = 500;

/** Returns a test that is true for each key that belongs to the answer. */
export const listenForBackground = (onAnswer: (isLight: boolean) => void): ((key: string) => boolean) => {
  let answer = '';
  let until = 0;
  return (key): boolean => {
    if (key === 'alt+]') [answer, until] = ['', performance.now() + LONGEST_ANSWER_MS];
    if (performance.now() >= until) return false;
    answer += key;
    if (key !== 'ctrl+g' && key !== 'alt+\\') return true;
    until = 0;
    const channels = answer.match(/rgba?:(\w\w)\w*\/(\w\w)\w*\/(\w\w)/)?.slice(1) ?? [];
    const [red = 0, green = 0, blue = 0] = channels.map((digits) => Number.parseInt(digits, 16));
    if (channels.length > 0) onAnswer(0.3 * red + 0.59 * green + 0.11 * blue > 128);
    return true;
  };
};

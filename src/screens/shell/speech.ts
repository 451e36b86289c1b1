// The screen-reader mode draws nothing in place. It appends, in plain sentences, whatever has changed.
import { safeText } from '../../platform/text.ts';
import { hintOf } from '../components/footer.tsx';
import { alerts } from '../live/attention.ts';
import { hostLines, rulesLine } from '../live/summary.ts';
import { commandWords, joined, textOf } from '../text/words.ts';
import { hintedBindings, topLayer } from './dispatch.ts';
import { state, subscribe } from './store.ts';

const FOR_THE_EYE = /[●○▌✓×›▸▾] ?/g;

/** Returns the function that stops it. */
export const startSpeaking = (write: (text: string) => void, fail: (error: unknown) => void): (() => void) => {
  let said: string[] = [];
  return subscribe(() => {
    try {
      const before = said;
      said = state.exit ? [] : passages();
      const news = said.filter((passage) => passage && !before.includes(passage));
      if (news.length > 0) write(`${safeText(news.join('\n')).replace(FOR_THE_EYE, '')}\n`);
    } catch (error) {
      fail(error);
    }
  });
};

const passages = (): string[] => [
  // With their ages, the hosts would be read out again every minute.
  ...[...hostLines({ withAge: false }), rulesLine()].map((words) => textOf(words)),
  ...alerts().map(({ label, text, hint = '' }) => textOf(`${label} ${text} ${hint}`)),
  state.story ?? '',
  ...(topLayer()?.speak() ?? []),
  textOf(joined([state.notice?.text, state.notice?.cli && commandWords(state.notice.cli)], ' ')),
  `Keys: ${textOf(joined(hintedBindings().map(hintOf), ', '))}`,
];

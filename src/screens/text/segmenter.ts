// Ink has Intl.Segmenter cut every string of every frame into characters, which takes half of a frame's time.
// Text that is only Latin, Greek, Cyrillic, escape codes and our own marks has nothing that joins.
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ink hands over its colour codes with the text
const ONE_UNIT_EACH = /^[\n\u001b -~\u00a0-\u02ff\u0370-\u0482\u2010-\u2027›←-↓─-◿✓]*$/;

export class QuickSegmenter extends Intl.Segmenter {
  readonly #isByCharacter = this.resolvedOptions().granularity === 'grapheme';

  override segment(input: string): Intl.Segments {
    if (!this.#isByCharacter || !ONE_UNIT_EACH.test(input)) return super.segment(input);
    const segments = input.split('').map((segment, index) => ({ segment, index, input }));
    return Object.assign(segments, { containing: (index = 0) => segments[index] });
  }
}

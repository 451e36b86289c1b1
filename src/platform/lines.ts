const NEWLINE = 10;

/** The lines of `bytes` that hold `text`, in order. A byte search, so the others are never decoded. */
export function* linesHolding(bytes: Buffer, text: string): Generator<string> {
  for (let at = bytes.indexOf(text); at >= 0; ) {
    const end = bytes.indexOf(NEWLINE, at);
    yield bytes.toString('utf8', bytes.lastIndexOf(NEWLINE, at) + 1, end < 0 ? undefined : end);
    at = end < 0 ? -1 : bytes.indexOf(text, end + 1);
  }
}

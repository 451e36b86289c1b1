/** At most `limit` characters, ending in `...` when cut. */
export const shorten = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit - 3).replace(/\p{Cs}$/u, '')}...` : text;

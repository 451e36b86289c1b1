import { distance } from 'fastest-levenshtein';

/** The names most like `wanted`, best first. Case and separators are ignored, so `dryRun` finds `dry_run`. */
export const nearestNames = (wanted: string, names: Iterable<string>, limit: number = 1): string[] => {
  const target = fold(wanted.slice(0, 256));
  return [...names]
    .map((name) => ({ name, score: difference(target, fold(name)) }))
    .filter(({ score }) => score <= 0.5)
    .sort((a, b) => a.score - b.score)
    .slice(0, limit)
    .map(({ name }) => name);
};

const fold = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

/** From 0 for equal names to 1. A name that holds the other counts as near, however long it is. */
const difference = (a: string, b: string): number => {
  const share = distance(a, b) / Math.max(a.length, b.length, 1);
  return Math.min(a.length, b.length) > 1 && (a.includes(b) || b.includes(a)) ? share / 2 : share;
};

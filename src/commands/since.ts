import { InvalidArgumentError } from '@commander-js/extra-typings';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(?:last )?(\d+(?:\.\d+)?|an? |)\s*(s|sec|second|m|min|minute|h|hr|hour|d|day|w|week)s?(?: ago)?$/;
const MOMENT = /^(?:([a-z]+|\d{4}-\d\d-\d\d)|)[ t]?(?:(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?(z|[-+]\d\d:\d\d)?)?$/;
const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** How many milliseconds back an age, a day or a time is. A day starts at its local midnight. */
export const parseSince = (given: string, now: number = Date.now()): number => {
  const text = given.trim().toLowerCase();
  const age = ageOf(text) ?? now - momentOf(text.replace(/^last /, ''), now);
  if (age >= 0) return age;
  throw new InvalidArgumentError(
    Number.isNaN(age)
      ? 'Give an age (30m, 8h, 7d), a day (today, yesterday, monday, 2027-01-31), a time (14:30), or a day and a time.'
      : 'That is in the future.',
  );
};

const ageOf = (text: string): number | undefined => {
  const [, amount = '', unit = ''] = text.match(AGE) ?? [];
  // "5ms" is no plural of minutes, and a letter alone is no age.
  if (!unit || text.endsWith('ms') || (!amount && unit.length === 1)) return undefined;
  return (/^\d/.test(amount) ? Number(amount) : 1) * (UNIT_MS[unit.charAt(0)] ?? Number.NaN);
};

/** Only year-month-day is taken, since 01/02/2027 is another day in another country. */
const momentOf = (text: string, now: number): number => {
  const match = text.match(MOMENT);
  if (!text || !match) return Number.NaN;
  const [, day = 'today', hours = '0', minutes = '00', seconds = '00', zone = ''] = match;
  const date = /^\d/.test(day) ? day : dateOf(day, now);
  // Date takes 30 February for a day in March.
  if (new Date(date).getUTCDate() !== Number(date.slice(-2))) return Number.NaN;
  return Date.parse(`${date}T${hours.padStart(2, '0')}:${minutes}:${seconds}${zone.toUpperCase()}`);
};

const dateOf = (word: string, now: number): string => {
  const today = new Date(now);
  const weekday = WEEKDAYS.findIndex((name) => word.length >= 3 && name.startsWith(word));
  const back = weekday >= 0 ? (today.getDay() - weekday + 7) % 7 : ['today', 'yesterday'].indexOf(word);
  if (back < 0) return '';
  return new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - back)).toISOString().slice(0, 10);
};

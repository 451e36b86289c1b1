import { formatTime } from '../../platform/time.ts';

/** The time for today, and the date for other days. At most eight cells. */
export const shortTime = (time: number): string => {
  const text = formatTime(time);
  return text.slice(0, 10) === formatTime(Date.now()).slice(0, 10)
    ? text.slice(11)
    : new Date(time).toDateString().slice(4, 10);
};

/** No finer than a minute, so that an idle console has nothing to redraw. */
export const ageOf = (time: number): string => {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
};

export const durationOf = (ms: number): string => {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`;
  return ms < 3_600_000 ? `${Math.round(ms / 60_000)}min` : `${Math.round(ms / 3_600_000)}h`;
};

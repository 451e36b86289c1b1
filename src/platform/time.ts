export const DAY_MS = 86_400_000;

/** Local time as `2027-01-02 09:15:32`. Not through Intl, whose first use costs more than a whole command. */
export const formatTime = (time: number): string => {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', ' ');
};

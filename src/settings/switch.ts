/** On or off, in any of the ways that people type it. */
export const readSwitch = (word: string): boolean | undefined => {
  if (/^(enabled?|true|on|yes)$/i.test(word.trim())) return true;
  return /^(disabled?|false|off|no)$/i.test(word.trim()) ? false : undefined;
};

import { existsSync } from 'node:fs';
import { placeMark, removeFile } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';

/** The pause is this file's existence, so it outlives the process that set it. */
export const pauseFile = (): string => homePath('queue', 'paused');

export const isPaused = (): boolean => existsSync(pauseFile());

/** Holds every request of every one of our processes that has not been sent yet. */
export const pause = (): void => placeMark(pauseFile());

export const resume = (): void => removeFile(pauseFile());

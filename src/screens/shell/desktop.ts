// The clipboard and the picture viewer. Programs are started without a shell, and Windows' by their full paths.
import { once } from 'node:events';
import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
import { isWindows } from '../../platform/paths.ts';

const COPY_MS = 3000;

/** Says how it went. With no clipboard program, as over SSH, the terminal is asked (OSC 52), which gives no answer. */
export const copy = async (text: string, what: string): Promise<string> => {
  const [program = '', ...words] = clipboardCommand();
  const { execa } = await import('execa');
  // clip.exe reads anything but UTF-16 in the console's code page.
  const input = isWindows ? Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le') : text;
  const options = { input, stdout: 'ignore', stderr: 'ignore', timeout: COPY_MS, reject: false } as const;
  if (!(await execa(program, words, options)).failed) return `Copied ${what}.`;
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  return `Asked the terminal to copy ${what}.`;
};

export const openPicture = async (file: string): Promise<string> => {
  const viewer = isWindows ? inWindows('explorer.exe') : process.platform === 'darwin' ? 'open' : 'xdg-open';
  // Explorer splits an unquoted argument at commas.
  const words = [isWindows ? `"${path.normalize(file)}"` : file];
  const { execa } = await import('execa');
  const child = execa(viewer, words, {
    reject: false,
    windowsHide: false,
    stdio: 'ignore',
    detached: true,
    windowsVerbatimArguments: true,
    argv0: path.basename(viewer),
  });
  child.unref();
  await once(child, 'spawn').catch(() => {
    throw new Failure('no_viewer', `${viewer} could not be started. Open ${file} yourself.`);
  });
  return `Opened ${file}`;
};

const clipboardCommand = (): string[] => {
  if (isWindows) return [inWindows('System32', 'clip.exe')];
  if (process.platform === 'darwin') return ['pbcopy'];
  return process.env.WAYLAND_DISPLAY ? ['wl-copy'] : ['xclip', '-selection', 'clipboard'];
};

const inWindows = (...parts: string[]): string => path.join(process.env.SystemRoot ?? 'C:\\Windows', ...parts);

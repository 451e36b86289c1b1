// Shells on Windows in which the usual advice cannot work.
import os from 'node:os';

/** Some clients start servers with few variables, so the kernel's name counts too. */
export const isWsl = (): boolean =>
  process.platform === 'linux' &&
  (Boolean(process.env.WSL_DISTRO_NAME || process.env.WSL_INTEROP) || /microsoft/i.test(os.release()));

export const WSL_CAUSE = 'This copy of pyrevit-tui runs inside WSL, which cannot reach Revit or pyRevit on Windows.';

export const WSL_FIX =
  'Install pyrevit-tui on Windows, and start that one from WSL: a client\'s command is "cmd.exe /c pyrevit-tui mcp", and other commands go the same way, as in "cmd.exe /c pyrevit-tui doctor".';

/** Where a person should type a command that found no terminal. */
export const whereToType = (): string =>
  process.env.MSYSTEM
    ? "Git Bash's window looks like a pipe to Windows programs: use Windows Terminal, PowerShell or cmd, or start it as winpty pyrevit-tui.cmd"
    : 'Type the command in a terminal, with no pipe or redirection';

"""Makes Python see the machine that the host runs on. The files themselves come from interpreter/real-files.ts."""

import ntpath
import os
import pathlib
import random
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import _bootstrap_external


# Python's own, which gives the path in the virtual file system on Windows too.
working_folder = os.getcwd


def adopt(machine: dict[str, object], sleep: Callable[[float], None]) -> None:
    def interruptible_sleep(seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            sleep(left)

    time.sleep = interruptible_sleep
    # The saved memory holds the generator's state too.
    random.seed()
    os.environ.update(machine["environment"], HOME=machine["home"], USERPROFILE=machine["home"])
    tempfile.tempdir = machine["temp"]
    sys.dont_write_bytecode = True
    sys.path[:] = [entry for entry in sys.path if entry]
    if machine["isWindows"]:
        _use_windows_paths()
    try:
        os.chdir(machine["cwd"])
    except OSError:
        pass


def _use_windows_paths() -> None:
    os.getcwd = lambda: ntpath.normpath(working_folder().replace("/UNC/", "///", 1)[1:])
    os.path = sys.modules["os.path"] = pathlib.PosixPath.parser = ntpath
    _bootstrap_external._path_isabs = lambda path: path.startswith("/") or ntpath.isabs(path)
    os.sep, os.altsep, os.pathsep = "\\", "/", ";"

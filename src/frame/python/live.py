"""Copies what the script prints to a file of ours, where the console reads it while the script still runs."""

import io
import os
import sys

from .values import TEXT, attempt

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .run import Run  # noqa: F401

# As much as pyRevit itself keeps.
MAX_CHARACTERS = 65536


def start(run, job):
    # type: (Run, dict[str, Any]) -> None
    copy = Copy(job["file"])
    # A change's file is made at once and stays: it tells a running script from one that waits for Keep or Discard.
    if job["is_kept"]:
        copy.append("")
    else:
        run.cleanups.append(lambda: copy.has_written and os.remove(copy.file))
    for name in ("stdout", "stderr"):
        run.patch(sys, name, Tee(getattr(sys, name), copy))


class Copy(object):
    def __init__(self, file):
        # type: (str) -> None
        self.file, self.room, self.line, self.has_written = file, MAX_CHARACTERS, [], False

    def add(self, text):
        # type: (Any) -> None
        if self.room > 0:
            self.line.append(TEXT(text)[: self.room])
            self.room -= len(text)
            if "\n" in text:
                self.append("".join(self.line))
                self.line = []

    def append(self, text):
        # type: (str) -> None
        """Not held open, since on Windows that would keep others from reading or deleting it."""
        try:
            with io.open(self.file, "a", encoding="utf-8", errors="replace") as stream:
                self.has_written = True
                stream.write(TEXT(text))
        except Exception:
            self.room = 0


class Tee(object):
    def __init__(self, stream, copy):
        # type: (Any, Copy) -> None
        self.stream, self.copy = stream, copy

    def write(self, text):
        # type: (Any) -> Any
        written = self.stream.write(text)
        attempt(lambda: self.copy.add(text))
        return written

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self.stream, name)

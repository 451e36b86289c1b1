"""Runs RevitDevTool's Python toolsets on the practice host. See python.ts."""

import sys

from . import built_ins, folders, standins

_FOLDER_ACTIONS = {name: getattr(folders.Folder, name) for name in ("load", "find_servers", "describe", "call", "read")}


def perform(names: dict[str, object], action: str, **arguments: object) -> object:
    """`names` are the script's globals, which hold `doc` and the like."""
    if action == "forget":
        return folders.forget(**arguments)
    with standins.installed():
        if action not in _FOLDER_ACTIONS:
            return getattr(built_ins, action)(names, **arguments)
        with folders.entered(arguments.pop("root"), arguments.pop("files"), action in ("call", "read")) as folder:
            return _FOLDER_ACTIONS[action](folder, **arguments)


# Before each run the host forgets every module that came from a file, and these hold the loaded toolsets.
for _name, _module in list(sys.modules.items()):
    if _name.partition(".")[0] == __name__:
        _module.__file__, _module.__path__ = None, []

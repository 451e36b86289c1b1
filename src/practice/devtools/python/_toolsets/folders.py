"""Loaded toolset folders. Each keeps its own modules, which are in `sys.modules` only while it runs."""

import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from types import ModuleType

from .servers import MCPServer, Server
from .wire import to_wire

_loaded: dict[str, Folder] = {}


class Folder:
    def __init__(self, root: str) -> None:
        self.root = root
        self.search_path = [root]
        self.files: dict[str, ModuleType] = {}
        self.modules: dict[str, ModuleType] = {}
        self.stamps: dict[str, int | None] = {}

    def load(self) -> None:
        """Entering the folder has done it."""

    def find_servers(self) -> list[tuple[str, str]]:
        """Each server once, by a file and a name that it has there."""
        found: dict[int, tuple[str, str]] = {}
        for file, module in self.files.items():
            for name, value in vars(module).items():
                if issubclass(type(value), (MCPServer, Server)):
                    found.setdefault(id(value), (file, name))
        return list(found.values())

    def describe(self, server: list[str]) -> object:
        return to_wire(self._server(*server).declared())

    def call(self, server: list[str], name: str, given: dict[str, object]) -> object:
        return to_wire(self._server(*server).answer_call(name, given))

    def read(self, server: list[str], uri: str) -> object:
        return to_wire(self._server(*server).answer_read(uri))

    def import_file(self, file: str) -> None:
        path = os.path.join(self.root, *file.split("/"))
        self.stamps[path] = _stamp(path)
        self.search_path = list(dict.fromkeys([os.path.dirname(path), *self.search_path]))
        sys.path[:] = dict.fromkeys([*self.search_path, *sys.path])
        # An earlier file may have imported it, and a second copy would have a second server.
        same = (module for module in _from_disk().values() if _is_from(module, path))
        self.files[file] = next(same, None) or _execute(file, path)

    def _server(self, file: str, name: str) -> MCPServer | Server:
        if name not in vars(self.files[file]):
            raise LookupError(f"{file} no longer has the server {name}. Reload the toolsets.")
        return vars(self.files[file])[name]


@contextmanager
def entered(root: str, files: list[str], follows_edits: bool) -> Iterator[Folder]:
    """The folder with `files` imported. With `follows_edits`, it is imported anew if one of its files has changed."""
    folder = _loaded.get(root)
    if folder is None or (follows_edits and any(_stamp(path) != stamp for path, stamp in folder.stamps.items())):
        folder = _loaded[root] = Folder(root)
    sys.modules.update(folder.modules)
    sys.path[:0] = folder.search_path
    try:
        for file in files:
            if file not in folder.files:
                folder.import_file(file)
        yield folder
    finally:
        folder.modules = _from_disk()
        for name, module in folder.modules.items():
            del sys.modules[name]
            if (path := vars(module).get("__file__")) and path not in folder.stamps:
                folder.stamps[path] = _stamp(path)


def forget(root: str) -> None:
    _loaded.pop(root, None)


def _execute(file: str, path: str) -> ModuleType:
    name = file[: -len(".py")].replace("/", ".")
    # A toolset's own mcp.py or json.py must not take the place of the real one.
    if name in sys.modules or name.partition(".")[0] in sys.stdlib_module_names:
        name = f"_toolset_{name.replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(name, path, loader=SourceFileLoader(name, path))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, SystemExit):
            raise RuntimeError("It called sys.exit() while it was imported.") from None
        raise
    return module


def _from_disk() -> dict[str, ModuleType]:
    def origin(module: object) -> object:
        facts = getattr(module, "__dict__", {})
        return facts.get("__file__") or next(iter(facts.get("__path__") or ()), None)

    origins = {name: origin(module) for name, module in list(sys.modules.items())}
    return {name: sys.modules[name] for name, path in origins.items() if isinstance(path, str) and not path.startswith("/lib/")}


def _is_from(module: ModuleType, path: str) -> bool:
    return os.path.normpath(vars(module).get("__file__") or "") == os.path.normpath(path)


def _stamp(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return None

"""The modules that a toolset imports and Pyodide lacks. They exist only while a DevTools call runs."""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from _practice.errors import NotSimulatedError
from _practice.library import script_names

from . import models, servers, wire
from .functions import Context


class _RevitContext:
    UiApplication = property(lambda self: script_names()["uiapp"])
    Application = property(lambda self: script_names()["app"])
    ActiveUiDocument = property(lambda self: script_names()["uidoc"])
    ActiveDocument = property(lambda self: script_names()["doc"])
    ActiveView = property(lambda self: self.ActiveDocument.ActiveView)

    def __getattr__(self, name: str) -> object:
        raise AttributeError(name) if name[0] == "_" else NotSimulatedError(f"RevitContext.{name}")


RevitContext = _RevitContext()


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name[0] == "_":
            raise AttributeError(name)
        if f"{self.__name__}.{name}" in _MODULES:
            return _MODULES[f"{self.__name__}.{name}"]
        raise NotSimulatedError(f"{self.__name__}.{name}")


class _Finder:
    """Is asked only for what is not in `sys.modules`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.partition(".")[0] in _MODULES:
            raise NotSimulatedError(f"The module {name}")


@contextmanager
def installed() -> Iterator[None]:
    finder, real_sleep = _Finder(), asyncio.sleep
    sys.modules.update(_MODULES)
    sys.meta_path.append(finder)
    asyncio.sleep = _sleep
    try:
        yield
    finally:
        asyncio.sleep = real_sleep
        sys.meta_path.remove(finder)
        for name in _MODULES:
            sys.modules.pop(name, None)


async def _sleep(delay: float = 0, result: object = None) -> object:
    time.sleep(max(delay, 0))
    return result


def _module(name: str, members: dict[str, object]) -> ModuleType:
    module = _StandIn(name)
    vars(module).update(members, __path__=[])
    return module


_MEDIA = {"Image": wire.Image, "Audio": wire.Audio}
_LOW_LEVEL = {"Server": servers.Server}
_CONTENTS: dict[str, dict[str, object]] = {
    "mcp": {},
    "mcp.types": wire.TYPES,
    "mcp_types": wire.TYPES,
    "mcp.server": {"MCPServer": servers.MCPServer, "ServerRequestContext": Context, **_LOW_LEVEL},
    "mcp.server.context": {"ServerRequestContext": Context},
    "mcp.server.lowlevel": _LOW_LEVEL,
    "mcp.server.lowlevel.server": _LOW_LEVEL,
    "mcp.server.mcpserver": {"MCPServer": servers.MCPServer, "Context": Context, "Icon": wire.TYPES["Icon"], **_MEDIA},
    "mcp.server.mcpserver.context": {"Context": Context},
    "mcp.server.mcpserver.server": {"MCPServer": servers.MCPServer, "Context": Context},
    "mcp.server.mcpserver.exceptions": {"ToolError": servers.ToolError, "ResourceError": servers.ResourceError},
    "mcp.server.mcpserver.utilities": {},
    "mcp.server.mcpserver.utilities.types": _MEDIA,
    "pydantic": {"BaseModel": models.BaseModel, "Field": models.Field, "ConfigDict": dict, "ValidationError": models.ValidationError},
    "anyio": {"sleep": _sleep},
    "anyio.lowlevel": {"checkpoint": _sleep},
    "RevitDevTool": {},
    "RevitDevTool.Core": {"RevitContext": RevitContext},
}
_MODULES = {name: _module(name, members) for name, members in _CONTENTS.items()}

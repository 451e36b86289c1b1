"""Stand-ins for the `mcp` package's two kinds of server. Prompts can be declared, and are not collected."""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote

from _practice.errors import NotSimulatedError

from .functions import Context, Function, as_text, finish
from .wire import TYPES, WireModel

Handler = Callable[..., object]
Decorator = Callable[[Handler], Handler]


class ToolError(Exception):
    __module__ = "mcp.server.mcpserver.exceptions"


class ResourceError(Exception):
    __module__ = "mcp.server.mcpserver.exceptions"


class _Declaring:
    def __init__(self, name: str | None, options: dict[str, object]) -> None:
        for option in ("lifespan", "tools", "resources", "extensions", "middleware"):
            if options.get(option):
                raise NotSimulatedError(f"{type(self).__name__}({option}=...)")
        self.name = name

    def __getattr__(self, name: str) -> object:
        raise AttributeError(name) if name[0] == "_" else NotSimulatedError(f"{type(self).__name__}.{name}")


class MCPServer(_Declaring):
    def __init__(self, name: str | None = None, *_notes: object, **options: object) -> None:
        super().__init__(name, options)
        self._tools: dict[str, tuple[WireModel, Function]] = {}
        self._resources: dict[str, tuple[WireModel, Function]] = {}

    def tool(self, name: str | None = None, *given: object, **options: object) -> Decorator:
        if callable(name):
            raise TypeError("The @tool decorator was used without calling it. Write @tool() instead of @tool")

        def declare(function: Handler) -> Handler:
            self.add_tool(function, name, *given, **options)
            return function

        return declare

    def add_tool(
        self,
        fn: Handler,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        annotations: object = None,
        icons: list[object] | None = None,
        meta: dict[str, object] | None = None,
        structured_output: bool | None = None,
    ) -> None:
        function = Function(fn, structured_output)
        schemas = {"input_schema": function.input_schema(), "output_schema": function.output_schema}
        hints = TYPES["ToolAnnotations"](**annotations) if isinstance(annotations, dict) else annotations
        notes = {"title": title, "description": description or fn.__doc__ or "", "icons": icons, "meta": meta}
        listed = TYPES["Tool"](name=name or fn.__name__, annotations=hints, **notes, **schemas)
        self._tools.setdefault(listed.name, (listed, function))

    def resource(self, uri: str, *, name: str | None = None, description: str | None = None, **notes: object) -> Decorator:
        if callable(uri):
            raise TypeError("The @resource decorator needs a URI. Write @resource('uri') instead of @resource")
        if re.search(r"\{\W", uri) or "security" in notes:
            raise NotSimulatedError("A resource template with an operator, such as {?name}, or with security settings")

        def declare(fn: Handler) -> Handler:
            function, variables = Function(fn), set(re.findall(r"\{(\w+)\}", uri))
            if variables != {member.name for member in function.members}:
                raise ValueError(f"The variables of {uri} do not match the parameters of {fn.__name__}")
            kind, address = ("ResourceTemplate", "uri_template") if variables else ("Resource", "uri")
            facts = {address: uri, "name": name or fn.__name__, "description": description or fn.__doc__ or ""}
            listed = TYPES[kind](**{**notes, "mime_type": notes.get("mime_type") or "text/plain"}, **facts)
            self._resources.setdefault(uri, (listed, function))
            return fn

        return declare

    def prompt(self, *_given: object, **_notes: object) -> Decorator:
        return lambda function: function

    def declared(self) -> dict[str, list[WireModel]]:
        readable = [listed for listed, _ in self._resources.values()]
        return {
            "tools": [listed for listed, _ in self._tools.values()],
            "resources": [listed for listed in readable if listed.uri],
            "templates": [listed for listed in readable if listed.uri_template],
        }

    def answer_call(self, name: str, given: dict[str, object]) -> WireModel:
        if name not in self._tools:
            raise ToolError(f"Unknown tool: {name}. Reload the toolsets.")
        function = self._tools[name][1]
        return _complete(function.result_of(function.call(given)))

    def answer_read(self, uri: str) -> WireModel:
        for address, (listed, function) in sorted(self._resources.items(), key=lambda item: item[0] != uri):
            if match := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(address)), uri):
                value = function.call({name: unquote(text) for name, text in match.groupdict().items()})
                body = {"blob": base64.b64encode(value).decode()} if isinstance(value, bytes) else {"text": as_text(value)}
                return TYPES["ReadResourceResult"](contents=[{"uri": uri, "mimeType": listed.mime_type, **body}])
        raise ResourceError(f"Unknown resource: {uri}. Reload the toolsets.")


class Server(_Declaring):
    def __init__(self, name: str, **options: object) -> None:
        super().__init__(name, options)
        self._handlers = options

    def __class_getitem__(cls, _parameters: object) -> type:
        return cls

    def declared(self) -> dict[str, list[WireModel]]:
        def listed(member: str) -> list[WireModel]:
            return getattr(self._ask(f"on_list_{member}", None), member) if self._handlers.get(f"on_list_{member}") else []

        return {"tools": listed("tools"), "resources": listed("resources"), "templates": listed("resource_templates")}

    def answer_call(self, name: str, given: dict[str, object]) -> WireModel:
        return _complete(self._ask("on_call_tool", TYPES["CallToolRequestParams"](name=name, arguments=given)))

    def answer_read(self, uri: str) -> WireModel:
        return self._ask("on_read_resource", TYPES["ReadResourceRequestParams"](uri=uri))

    def _ask(self, handler: str, params: WireModel | None) -> WireModel:
        if not self._handlers.get(handler):
            raise ToolError(f"The server {self.name} has no {handler}.")
        return finish(self._handlers[handler](Context(), params))


def _complete(result: WireModel) -> WireModel:
    if isinstance(result, TYPES["InputRequiredResult"]):
        raise ToolError("A Python toolset cannot ask for input, here or on the real host.")
    return result

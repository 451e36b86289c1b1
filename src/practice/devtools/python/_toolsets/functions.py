"""A Python function as a tool: its schemas, its arguments and its result, as the `mcp` package derives them."""

import dataclasses
import inspect
import json
import typing
from collections.abc import Callable
from typing import Any, get_args, get_origin

from _practice.errors import NotSimulatedError

from .models import MISSING, Member, convert, is_record, members_of, read_members, to_json, unwrap
from .schemas import Schema, schema_of, schema_of_members
from .wire import TYPES, Audio, ContentBlock, Image, WireModel


class Context:
    """Logging and progress go nowhere, as on the real host. All else needs a session, which toolsets do not get."""

    def __class_getitem__(cls, _parameters: object) -> type:
        return cls

    async def log(self, *_given: object, **_named: object) -> None:
        pass

    debug = info = warning = error = report_progress = log

    def __getattr__(self, name: str) -> object:
        raise NotSimulatedError(f"Context.{name}")


class Function:
    def __init__(self, function: Callable[..., object], structured_output: bool | None = False) -> None:
        self.function = function
        signature = inspect.signature(function)
        hints = typing.get_type_hints(function, include_extras=True)
        self.contexts = [name for name in signature.parameters if Context in (hints.get(name), *get_args(hints.get(name)))]
        self.members = [_member(each, hints) for each in signature.parameters.values() if each.name not in self.contexts]
        self.returns, self.is_wrapped = hints.get("return"), False
        self.output_schema = None if structured_output is False else self._output_schema()
        if structured_output and self.output_schema is None and self.returns is not TYPES["CallToolResult"]:
            raise TypeError(f"Function {function.__name__}: its return type cannot be given as structured output")

    def input_schema(self) -> Schema:
        return schema_of_members(f"{self.function.__name__}Arguments", self.members)

    def call(self, given: dict[str, object]) -> object:
        hints = {member.key: member.hint for member in self.members}
        values = read_members(self.members, {key: _parsed(value, hints.get(key)) for key, value in given.items()})
        return finish(self.function(**values, **{name: Context() for name in self.contexts}))

    def result_of(self, value: object) -> WireModel:
        if isinstance(value, (TYPES["CallToolResult"], TYPES["InputRequiredResult"])):
            return value
        structured = to_json(convert(self.returns, value)) if self.output_schema else None
        wrapped = {"result": structured} if self.is_wrapped else structured
        return TYPES["CallToolResult"](content=_blocks(value), structured_content=wrapped)

    def _output_schema(self) -> Schema | None:
        hint, name = unwrap(self.returns)[0], self.function.__name__
        if self.returns is None or hint in (Any, dict, list, tuple, set) or _is_content(hint):
            return None
        try:
            if is_record(hint):
                schema = schema_of(hint)
                # The real package rebuilds a dataclass from its attributes, which loses the default factories.
                required = [member.key for member in members_of(hint) if "default" not in member.options]
                return {**schema, "required": required} if required and dataclasses.is_dataclass(hint) else schema
            if get_origin(hint) is dict and get_args(hint)[0] is str:
                return {**schema_of(hint), "title": f"{name}DictOutput"}
            schema = schema_of_members(f"{name}Output", [Member.of("result", self.returns)])
        except NotSimulatedError:
            return None
        self.is_wrapped = True
        return schema


def finish(value: object) -> object:
    """Runs a coroutine to its end. There is no event loop, so it may await only what is ready."""
    while inspect.iscoroutine(value):
        try:
            if value.send(None) is not None:
                value.close()
                raise NotSimulatedError("Awaiting a task, a thread or the network")
        except StopIteration as end:
            return end.value
    return value


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(to_json(value), indent=2, ensure_ascii=False)


def _member(parameter: inspect.Parameter, hints: dict[str, object]) -> Member:
    if parameter.name.startswith("_"):
        raise TypeError(f"Parameter {parameter.name} of a tool cannot start with '_'")
    default = MISSING if parameter.default is parameter.empty else parameter.default
    member = Member.of(parameter.name, hints.get(parameter.name, Any), default)
    # Without a hint it is listed as a string, and takes anything.
    untyped = {} if parameter.name in hints else {"title": parameter.name, "json_schema_extra": {"type": "string"}}
    return member._replace(options={**untyped, **member.options})


def _parsed(value: object, hint: object) -> object:
    """Some clients send lists and objects as JSON text."""
    if not isinstance(value, str) or hint is str:
        return value
    try:
        parsed = json.loads(value)
    except ValueError:
        return value
    return value if isinstance(parsed, (str, int, float)) else parsed


def _is_content(hint: object) -> bool:
    return any(map(_is_content, get_args(hint))) or (isinstance(hint, type) and issubclass(hint, (WireModel, Image, Audio)))


def _blocks(value: object) -> list[ContentBlock]:
    if value is None:
        return []
    if isinstance(value, (list, tuple)):
        return [block for member in value for block in _blocks(member)]
    if isinstance(value, (Image, Audio)):
        return [value.to_image_content() if isinstance(value, Image) else value.to_audio_content()]
    return [value if isinstance(value, ContentBlock) else TYPES["TextContent"](text=as_text(value))]

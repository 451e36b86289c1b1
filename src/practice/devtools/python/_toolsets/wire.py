"""Stand-ins for `mcp.types`. They hold what they are given, and the host checks it when it goes on the wire."""

import base64
import pathlib

from .models import to_json


class WireModel:
    def __init__(self, **members: object) -> None:
        vars(self).update({_snake(name): value for name, value in members.items()})

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)

    def model_dump(self, **_options: object) -> dict[str, object]:
        return to_wire(self)


_BLOCKS = {
    "TextContent": "text",
    "ImageContent": "image",
    "AudioContent": "audio",
    "ResourceLink": "resource_link",
    "EmbeddedResource": "resource",
}
_OTHERS = """Annotations BlobResourceContents CallToolRequestParams CallToolResult GetPromptRequestParams GetPromptResult Icon
InputRequiredResult ListPromptsResult ListResourcesResult ListResourceTemplatesResult ListToolsResult PaginatedRequestParams
Prompt PromptArgument PromptMessage ReadResourceRequestParams ReadResourceResult Resource ResourceTemplate
TextResourceContents Tool ToolAnnotations ToolExecution"""


class ContentBlock(WireModel):
    pass


TYPES: dict[str, type[WireModel]] = {
    "ContentBlock": ContentBlock,
    **{name: type(name, (ContentBlock,), {"type": kind}) for name, kind in _BLOCKS.items()},
    **{name: type(name, (WireModel,), {}) for name in _OTHERS.split()},
}


class _Media:
    def __init__(self, path: str | None = None, data: bytes | None = None, format: str | None = None) -> None:
        if (path is None) == (data is None):
            raise ValueError("Give either path or data.")
        self.path, self.data, self.format = path, data, format

    def _block(self, kind: str, usual: str) -> ContentBlock:
        ending = (self.format or pathlib.Path(self.path or "").suffix[1:] or usual).lower()
        data = pathlib.Path(self.path).read_bytes() if self.data is None else self.data
        subtype = {"jpg": "jpeg", "mp3": "mpeg"}.get(ending, ending)
        return TYPES[f"{kind.title()}Content"](data=base64.b64encode(data).decode(), mime_type=f"{kind}/{subtype}")


class Image(_Media):
    def to_image_content(self) -> ContentBlock:
        return self._block("image", "png")


class Audio(_Media):
    def to_audio_content(self) -> ContentBlock:
        return self._block("audio", "wav")


def to_wire(value: object) -> object:
    if isinstance(value, WireModel):
        members = {"type": value.type, **vars(value)}
        return {_camel(name): to_wire(member) for name, member in members.items() if member is not None}
    if isinstance(value, dict):
        return {str(key): to_wire(member) for key, member in value.items()}
    return [to_wire(member) for member in value] if isinstance(value, list) else to_json(value)


def _snake(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name.lstrip("_"))


def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return "_meta" if name == "meta" else first + "".join(word.title() for word in rest)

"""Checks arguments against annotations and picks an overload, as the binders between Python and .NET do."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from types import FunctionType

from .errors import NotSimulatedError, revit_error

# Maps an annotation to what `isinstance` needs.
Resolver = Callable[[str], "type | tuple[type, ...]"]

VALUE_TYPES = {"float": "float", "int": "int", "bool": "bool"}

# Members of which Revit has overloads that are not simulated.
_MORE_OVERLOADS = set(
    "Application.NewUV Application.NewXYZ Application.OpenDocumentFile Arc.Create BoundingBoxContainsPointFilter.new "
    "Ceiling.Create CompoundStructure.CreateSingleLayerCompoundStructure CompoundStructure.GetWidth "
    "CompoundStructureLayer.new Document.Export Document.NewFamilyInstance Document.NewRoom Document.NewRooms2 "
    "ElementTransformUtils.CopyElements FailuresAccessor.GetFailureMessages LabelUtils.GetLabelFor LinkElementId.new "
    "Outline.new Parameter.AsValueString SchedulableField.new ScheduleFilter.new ScheduleSheetInstance.Create "
    "ScheduleSortGroupField.new SketchPlane.Create TableData.GetSectionData UnitFormatUtils.Format View.Print "
    "ViewSchedule.CreateSchedule Wall.Create WorksetConfiguration.new WorksetTable.GetWorkset".split()
)


def has_more_overloads(owner: str, name: str) -> bool:
    return f"{owner.rpartition('.')[2]}.{name}" in _MORE_OVERLOADS


class Signature:
    """One way to call a function: with its first `count` parameters."""

    def __init__(self, function: FunctionType, count: int, resolve: Resolver) -> None:
        self.function = function
        self.names = function.__code__.co_varnames[:count]
        self.annotations = [function.__annotations__.get(name, "object") for name in self.names]
        self.types = tuple(map(resolve, self.annotations))

    def mismatch(self, arguments: tuple[object, ...]) -> tuple[str, object] | None:
        """The first argument that does not fit. `None` fits any reference type, and Revit refuses it later."""
        for annotation, wanted, value in zip(self.annotations, self.types, arguments):
            is_value_type = annotation in VALUE_TYPES or getattr(wanted, "_is_enum", False)
            if not isinstance(value, wanted) and (value is not None or is_value_type):
                return annotation, value
        return None


def parameter_counts(function: FunctionType) -> range:
    """A default value stands for an overload without that parameter."""
    most = function.__code__.co_argcount
    return range(most - len(function.__defaults__ or ()), most + 1)


def checked(
    owner: str, name: str, functions: list[FunctionType], resolve: Resolver, is_static: bool
) -> Callable[..., object]:
    by_count: dict[int, list[Signature]] = {}

    @wraps(functions[0])
    def call(*arguments: object, **keywords: object) -> object:
        if not by_count:
            found = [Signature(each, count, resolve) for each in functions for count in parameter_counts(each)]
            by_count.update(
                {len(one.names): [each for each in found if len(each.names) == len(one.names)] for one in found}
            )
        signatures = by_count.get(len(arguments) + len(keywords), ())
        for signature in signatures:
            if keywords and keywords.keys() != set(signature.names[len(arguments) :]):
                continue
            values = (*arguments, *map(keywords.get, signature.names[len(arguments) :])) if keywords else arguments
            if all(map(isinstance, values, signature.types)):
                return signature.function(*values)
        raise _refusal(
            owner, name, signatures, (*arguments, *keywords.values()), sorted(by_count), 0 if is_static else 1
        )

    return call


def _refusal(
    owner: str, name: str, signatures: list[Signature], arguments: tuple[object, ...], counts: list[int], implied: int
) -> Exception:
    given = len(arguments) - implied
    short_owner = owner.rpartition(".")[2]
    label = short_owner if name == "new" else name
    mismatches = [signature.mismatch(arguments) for signature in signatures]
    if None in mismatches:
        if not any(value is None for value in arguments):
            return TypeError(f"{label}() got an unexpected keyword argument")
        if mismatches.count(None) > 1:
            return TypeError(f"Multiple targets could match: {label}() has several overloads that take None")
        return revit_error("ArgumentNull", f"A non-optional argument of {label}() was null.")
    is_python_collection = any(isinstance(value, (list, tuple, set)) for value in arguments)
    if has_more_overloads(owner, name) and not is_python_collection:
        return NotSimulatedError(
            f"{short_owner}.{name}({', '.join(type(value).__name__ for value in arguments[implied:])})"
        )
    if not signatures:
        wanted = " or ".join(str(count - implied) for count in counts)
        return TypeError(f"{label}() takes exactly {wanted} argument{'' if wanted == '1' else 's'} ({given} given)")
    annotation, value = next((each for each in mismatches if "[" in each[0] and is_python_collection), mismatches[0])
    return TypeError(f"expected {annotation.removesuffix(' | None')}, got {type(value).__name__}")

"""pyRevit's forms, output window and logger. The stand-ins are those of src/frame/python, with nobody to answer them."""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NoReturn

from .documents import active_document
from .host import ask


class _Dismissed(Exception):
    pass


class _Nobody:
    """Cancels each question, as the guard does with Revit's own dialogs."""

    @property
    def run(self) -> SimpleNamespace:
        return SimpleNamespace(names={"doc": active_document()})

    def ask(self, kind: str, texts: list[str | None], *rest: object, **facts: object) -> NoReturn:
        ask("application", "dialog", "pyrevit.forms", str(next(filter(None, texts), kind)))
        raise _Dismissed

    def choose(self, items: object, label_of: object, texts: list[str | None], *rest: object) -> NoReturn:
        self.ask("a choice", texts)


def _cancelled(form: Any) -> Any:
    if isinstance(form, type):
        return SimpleNamespace(show=_cancelled(form.show)) if "show" in vars(form) else form

    def show(*arguments: object, **options: object) -> object:
        try:
            return form(*arguments, **options)
        except _Dismissed:
            return sys.exit() if options.get("exitscript") else None

    return show


def load() -> dict[str, dict[str, object]]:
    """By module. They import the Revit API, and their files are there only until Python's memory is saved."""
    forms, output = (import_module(f"{__package__}.frame.{name}") for name in ("forms", "output"))
    return {
        "pyrevit.forms": {name: _cancelled(form) for name, form in forms.forms_for(_Nobody(), {}).items()},
        "pyrevit.script": {"get_output": output.Output, "get_logger": output.Logger},
    }

"""Ties a run to its model on hosts that would run it in whichever is active."""

from .errors import failure

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def check_document(doc, app, wanted):
    # type: (Any, Any, dict[str, str]) -> None
    title, path = wanted["title"], wanted["path"]
    if doc is None or not is_same_path(doc.PathName, path) or not (path or doc.Title == title):
        state = "no document is active" if doc is None else "the active document is " + label(doc.Title, doc.PathName)
        advice = "Ask the user which model they mean, then name it as the document."
        raise failure("document_changed", "This was meant for %s, but %s, so nothing ran. %s" % (label(title, path), state, advice))
    if not path and len([each for each in app.Documents if each.Title == title and not each.PathName]) > 1:
        message = 'Several unsaved documents are called "%s", so nothing ran. Ask the user to save or close one.'
        raise failure("ambiguous_document", message % title)


def is_same_path(one, other):
    # type: (str, str) -> bool
    """Windows paths ignore case and take either slash."""
    return one == other or (one or "").lower().replace("/", "\\") == other.lower().replace("/", "\\")


def label(title, path):
    # type: (str, str) -> str
    return '"%s" (%s)' % (title, path or "not saved")

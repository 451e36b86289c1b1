"""What `DocumentChanged` reports of one document."""

from collections import OrderedDict

from .readings import raw_id
from .values import category_of, summary_of

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

MAX_SAMPLES = 50


class Changes(object):
    """`added`, `modified` and `deleted` map an id's number to the id."""

    def __init__(self, doc):
        # type: (Any) -> None
        self.doc = doc
        self.added = {}  # type: dict[int, Any]
        self.modified = {}  # type: dict[int, Any]
        self.deleted = {}  # type: dict[int, Any]
        self.transactions = OrderedDict()  # type: dict[str, None]
        self.commits = 0
        self.other_documents = set()  # type: set[str]
        self.error = None  # type: Exception | None

    def record(self, event):
        # type: (Any) -> None
        try:
            if event.GetDocument().Equals(self.doc):
                self._record(event)
            else:
                self.other_documents.add(event.GetDocument().Title)
        except Exception as error:
            self.error = error

    def _record(self, event):
        # type: (Any) -> None
        self.commits += 1
        for number, each in numbered(event.GetAddedElementIds()):
            (self.added if self.deleted.pop(number, None) is None else self.modified)[number] = each
        for number, each in numbered(event.GetDeletedElementIds()):
            self.modified.pop(number, None)
            if self.added.pop(number, None) is None:
                self.deleted[number] = each
        self.modified.update([pair for pair in numbered(event.GetModifiedElementIds()) if pair[0] not in self.added])
        self.transactions.update([(name, None) for name in event.GetTransactionNames()])

    def drop_undone(self):
        # type: () -> None
        """Revit lists no ids when the script rolls back a group of its own."""
        self.added = dict([pair for pair in self.added.items() if self.doc.GetElement(pair[1]) is not None])
        self.deleted = dict([pair for pair in self.deleted.items() if self.doc.GetElement(pair[1]) is None])

    def describe(self):
        # type: () -> dict[str, Any]
        """As the host's `changes`, which a rollback of ours spoils. Call it before that."""
        by_category = {}  # type: dict[str, int]
        for each in list(self.added.values()) + list(self.modified.values()):
            name = category_of(self.doc.GetElement(each)) or "(no category)"
            by_category[name] = by_category.get(name, 0) + 1
        return {
            "added_count": len(self.added),
            "modified_count": len(self.modified),
            "deleted_count": len(self.deleted),
            "transactions": list(self.transactions),
            "by_category": by_category,
            "added": self._samples(self.added),
            "modified": self._samples(self.modified),
            "deleted": sorted(self.deleted)[:MAX_SAMPLES],
        }

    def _samples(self, ids):
        # type: (dict[int, Any]) -> list[dict[str, Any]]
        found = [(number, self.doc.GetElement(ids[number])) for number in sorted(ids)[:MAX_SAMPLES]]
        return [{"id": number} if element is None else summary_of(element) for number, element in found]


def numbered(element_ids):
    # type: (Any) -> list[tuple[int, Any]]
    return [(int(raw_id(each)), each) for each in element_ids]

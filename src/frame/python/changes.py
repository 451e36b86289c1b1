"""What `DocumentChanged` reports of one document."""

from collections import OrderedDict

from .values import category_of, id_value, summary_of

MAX_SAMPLES = 50


class Changes(object):
    """`added`, `modified` and `deleted` map an id's number to the id."""

    def __init__(self, doc):
        self.doc = doc
        self.added, self.modified, self.deleted = {}, {}, {}
        self.transactions = []
        self.error = None

    def record(self, event):
        try:
            if event.GetDocument().Equals(self.doc):
                self._record(event)
        except Exception as error:
            self.error = error

    def _record(self, event):
        for number, each in numbered(event.GetAddedElementIds()):
            (self.added if self.deleted.pop(number, None) is None else self.modified)[number] = each
        for number, each in numbered(event.GetDeletedElementIds()):
            self.modified.pop(number, None)
            if self.added.pop(number, None) is None:
                self.deleted[number] = each
        for number, each in numbered(event.GetModifiedElementIds()):
            if number not in self.added:
                self.modified[number] = each
        self.transactions.extend(event.GetTransactionNames())

    def summary(self, element_id):
        element = self.doc.GetElement(element_id)
        return {"id": id_value(element_id)} if element is None else summary_of(element)

    def describe(self):
        """As the host's `changes`, which our own rollback spoils. Call it before that."""
        by_category = {}
        for each in list(self.added.values()) + list(self.modified.values()):
            name = category_of(self.doc.GetElement(each)) or "(no category)"
            by_category[name] = by_category.get(name, 0) + 1
        return {
            "added_count": len(self.added),
            "modified_count": len(self.modified),
            "deleted_count": len(self.deleted),
            "transactions": list(OrderedDict.fromkeys(self.transactions)),
            "by_category": by_category,
            "added": [self.summary(self.added[number]) for number in sorted(self.added)[:MAX_SAMPLES]],
            "modified": [self.summary(self.modified[number]) for number in sorted(self.modified)[:MAX_SAMPLES]],
            "deleted": sorted(self.deleted)[:MAX_SAMPLES],
        }


def numbered(element_ids):
    return [(id_value(each), each) for each in element_ids]

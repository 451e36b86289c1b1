"""Answers a command's prompts from its inputs, or ends the run with the question."""

import re
from collections import OrderedDict

from .errors import Interruption, failure
from .values import TEXT, to_json

MAX_OPTIONS = 200
UNDECLARED = "prompt."


class Prompts(object):
    def __init__(self, run, declared):
        self.run = run
        self.declared = declared
        self.given = dict(run.names["inputs"])
        self.asked = set()

    def ask(self, kind, texts, key=None, **facts):
        """Returns the answer, and a function that ends the run because that answer does not fit."""
        texts = [TEXT(text) for text in texts if text]
        name = self._name_for(kind, texts, key)
        self.asked.add(name)

        def ask_again(problem=None):
            self.need(name, type=kind, prompt=texts[0] if texts else None, problem=problem, **facts)

        if name not in self.given:
            ask_again()
        if name in self.declared and name != key:
            self.run.extras.setdefault("answered", {})[name] = texts[0]
        return self.given[name], ask_again

    def choose(self, items, label_of, texts, key=None, multiple=False):
        options = OrderedDict()
        for item in items:
            label, copy = TEXT(label_of(item)), 1
            while (label if copy == 1 else "%s #%d" % (label, copy)) in options:
                copy += 1
            options[label if copy == 1 else "%s #%d" % (label, copy)] = item
        # With nothing to choose from, a person could only close the window.
        if not options:
            return None
        total = len(options) if len(options) > MAX_OPTIONS else None
        answer, ask_again = self.ask("array" if multiple else "string", texts, key, options=list(options)[:MAX_OPTIONS], options_total=total)
        labels = [TEXT(each) for each in (answer if isinstance(answer, list) else [answer])]
        if any(label not in options for label in labels) or (not multiple and len(labels) != 1):
            ask_again("Give %s of the options, exactly as written." % ("some" if multiple else "one"))
        return [options[label] for label in labels] if multiple else options[labels[0]]

    def need(self, name, **facts):
        """A failed run has no result, so the question travels as the first line of the error."""
        question = dict(((key, value) for key, value in facts.items() if value is not None), input=name)
        raise Interruption(self.run, self.run.interrupted_by or failure("InputRequired", to_json(question) + "\n"))

    def _name_for(self, kind, texts, key):
        if key in self.declared:
            return key
        free = [name for name in self.declared if name not in self.asked and (self.declared[name] == "boolean") == (kind == "boolean")]
        for text in [] if key else texts:
            mentioned = [name for name in free if words_of(name) and " %s " % words_of(name) in " %s " % words_of(text)]
            longest = [name for name in mentioned if all(words_of(other) in words_of(name) for other in mentioned)]
            if len(longest) == 1:
                return longest[0]
        stem = UNDECLARED + ("_".join(split_words(key or (texts + [kind])[0]))[:40] or kind)
        name, count = stem, 1
        while name in self.asked:
            count += 1
            name = "%s.%d" % (stem, count)
        return name


def split_words(text):
    return re.findall(r"[^\W_]+", text.lower(), re.UNICODE)


def words_of(text):
    """Without plurals, so that the input `level` answers "Select Levels"."""
    return " ".join(word.rstrip("s") or word for word in split_words(text))

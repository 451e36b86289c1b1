"""Stand-ins for pyRevit's output window and logger. What they are given is printed, so it comes back as text."""

import re
import sys

from .values import DB, TEXT, attempt, id_value


def say(*lines):
    sys.stdout.write(u"".join(TEXT(line) + u"\n" for line in lines))


class Silent(object):
    """Sizes, titles, styles and progress mean nothing without a window."""

    def __init__(self, *arguments, **more):
        pass

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments, **more: None


class Anything(object):
    """Takes whatever is done to a chart."""

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments, **more):
        return self


class Output(Silent):
    is_closed_by_user = False
    debug_mode = False

    def __getattr__(self, name):
        if name.startswith("log_") and name != "log_debug":
            return lambda message: say("%s: %s" % (name[4:].upper(), message))
        if name.startswith("make_"):
            say("(a chart was left out)")
            return Anything()
        return Silent.__getattr__(self, name)

    def print_md(self, md_str):
        say(md_str)

    def print_html(self, html_str):
        say(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br\s*/?>|</(p|div|tr|li|h\d)>", "\n", html_str)).strip())

    def print_code(self, code_str):
        say("```", code_str, "```")

    def print_image(self, image_path):
        say("(image: %s)" % image_path)

    def insert_divider(self, level=""):
        say("---")

    def print_table(self, table_data, columns=None, formats=None, title="", last_line_style="", **more):
        patterns = list(formats or [])
        rows = [[format_cell(cell, patterns[at:at + 1]) for at, cell in enumerate(row)] for row in table_data]
        width = max([len(columns or [])] + [len(row) for row in rows])
        if title:
            say("### %s" % title)
        for row in [list(columns or []), ["---"] * width] + rows:
            cells = [TEXT(cell).replace("|", "\\|").replace("\n", " ") for cell in row]
            say("| %s |" % " | ".join(cells + [""] * (width - len(cells))))

    print_html_table = print_table

    def linkify(self, element_ids, title=None):
        ids = [element_ids] if isinstance(element_ids, DB.ElementId) else element_ids
        numbers = ", ".join(TEXT(id_value(each)) for each in ids)
        return "%s (%s)" % (title, numbers) if title else numbers


def format_cell(cell, patterns):
    return patterns[0].format(cell) if patterns and patterns[0] else cell


class Logger(Silent):
    def __getattr__(self, name):
        if name in ("info", "success", "warning", "warn", "error", "critical", "exception"):
            return lambda message, *values, **more: say("%s: %s" % (name.upper(), log_text(message, values)))
        return Silent.__getattr__(self, name)


def log_text(message, values):
    """As `logging` does it, which takes one dict for named values and never lets a bad format end the script."""
    if not values:
        return message
    named = len(values) == 1 and isinstance(values[0], dict) and values[0]
    return attempt(lambda: TEXT(message) % (named or values)) or " ".join(TEXT(each) for each in (message,) + values)

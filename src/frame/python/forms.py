"""Stand-ins for `pyrevit.forms`, with its signatures. A real window would hold Revit until somebody closed it."""

import datetime
import re
import sys
from collections import OrderedDict

from .output import Silent, say
from .values import DB, TEXT, attempt, id_value, name_of


def forms_for(prompts, real):
    def text(default=None, prompt=None, title=None, **more):
        return TEXT(prompts.ask("string", [prompt, title], more.get("key"), default=default)[0])

    def unique_text(reserved_values, default=None, prompt=None, title=None, **more):
        answer, ask_again = prompts.ask("string", [prompt, title], more.get("key"), default=default)
        if TEXT(answer) in [TEXT(each) for each in reserved_values]:
            ask_again("That value is taken.")
        return TEXT(answer)

    def one_item(items, default=None, prompt=None, title=None, **more):
        return prompts.choose(items, label_of, [prompt, title], more.get("key"))

    def date(default=None, prompt=None, title=None, **more):
        answer, ask_again = prompts.ask("date", [prompt, title], more.get("key"), format="YYYY-MM-DD")
        return attempt(lambda: datetime.datetime.strptime(answer[:10], "%Y-%m-%d")) or ask_again("That is no date.")

    def slider(default=None, min=0, max=100, interval=1, prompt=None, title=None, **more):
        answer, ask_again = prompts.ask("number", [prompt, title], more.get("key"), default=default, minimum=min, maximum=max)
        if not attempt(lambda: min <= float(answer) <= max):
            ask_again("Give a number from %s to %s." % (min, max))
        return float(answer)

    def color(default=None):
        answer, ask_again = prompts.ask("string", ["Color", "Colour"], default=default, format="#aarrggbb")
        found = re.match(r"#([0-9A-F]{2})?([0-9A-F]{6})$", TEXT(answer).upper())
        return "#" + (found.group(1) or "FF") + found.group(2) if found else ask_again("That is no color.")

    def confirm(texts, key=None):
        answer, ask_again = prompts.ask("boolean", texts, key, options=[True, False])
        return answer if isinstance(answer, bool) else ask_again("Give true or false.")

    def alert(msg, title=None, sub_msg=None, expanded=None, footer="", ok=True, cancel=False, yes=False, no=False,
              retry=False, warn_icon=True, icon="", options=None, exitscript=False):
        # Before pyRevit had `icon`, the options stood in its place.
        if isinstance(icon, (list, tuple)):
            options = icon
        if options:
            return prompts.choose(options, TEXT, [msg, title])
        is_question = cancel or no or retry
        # A yes may delete things, so an input that the question merely mentions does not give it.
        agreed = confirm([msg, title], title if title in prompts.declared else msg or "confirm") if is_question else True
        if not is_question:
            say(*[line for line in (msg, sub_msg, expanded) if line])
        if exitscript and not (agreed and (is_question or yes)):
            sys.exit()
        return agreed

    def alert_ifnot(condition, msg, *arguments, **more):
        return None if condition else alert(msg, *arguments, **more)

    def from_list(context, title=None, width=None, height=None, exitscript=False, **more):
        items = context
        if isinstance(context, dict):
            items = OrderedDict(((label_of(item), id(unwrap(item))), item) for group in context.values() for item in group).values()
        items = [item for item in items if not more.get("filterfunc") or more["filterfunc"](item)]
        attribute, multiple = more.get("name_attr"), more.get("multiselect", False)
        label = (lambda item: getattr(item, attribute)) if attribute else label_of
        chosen = prompts.choose(items, label, [title, more.get("button_name")], more.get("key"), multiple)
        if chosen is None and exitscript:
            sys.exit()
        if chosen is None or not multiple:
            return unwrap(chosen)
        if not more.get("return_all"):
            return [unwrap(item) for item in chosen]
        wrapped = [item if unwrap(item) is not item else real["TemplateListItem"](item, name_attr=attribute) for item in items]
        for item, wrapper in zip(items, wrapped):
            wrapper.state = any(item is each for each in chosen)
        return wrapped

    def from_buttons(context, title=None, width=None, height=None, **more):
        chosen = prompts.choose(context, TEXT, [more.get("message"), title], more.get("key"))
        switches = more.get("switches")
        return (chosen, dict((name, confirm([name])) for name in switches)) if switches else chosen

    def path(label, title, many=False):
        answer = prompts.ask("array" if many else "string", [title, label])[0]
        return (answer if isinstance(answer, list) else [answer]) if many else TEXT(answer)

    def pick_file(file_ext="*", files_filter="", init_dir="", restore_dir=True, multi_file=False, unc_paths=False, title=None):
        return path("File to open", title, multi_file)

    def save_file(file_ext="", files_filter="", init_dir="", default_name="", restore_dir=True, unc_paths=False, title=None):
        return path("File to save", title)

    def picker(kind, usual_title, label, accepts=lambda element: True):
        def pick(title=usual_title, button_name=None, width=None, multiple=True, filterfunc=None, doc=None, **more):
            found = DB.FilteredElementCollector(doc or prompts.run.names["doc"]).OfClass(kind)
            items = [each for each in found if accepts(each) and (not filterfunc or filterfunc(each))]
            return prompts.choose(sorted(items, key=label), label, [title], None, multiple)

        return pick

    # pyRevit's own pickers, where it has them, end in SelectFromList.
    pickers = {
        "select_levels": picker(DB.Level, "Select Levels", name_of),
        "select_views": picker(DB.View, "Select Views", name_of, lambda view: not view.IsTemplate),
        "select_sheets": picker(DB.ViewSheet, "Select Sheets", lambda sheet: "%s - %s" % (sheet.SheetNumber, sheet.Name)),
    }
    return dict(
        [(name, pick) for name, pick in pickers.items() if name not in real],
        ask_for_string=text,
        ask_for_unique_string=unique_text,
        ask_for_one_item=one_item,
        ask_for_date=date,
        ask_for_number_slider=slider,
        ask_for_color=color,
        alert=alert,
        alert_ifnot=alert_ifnot,
        SelectFromList=type("SelectFromList", (object,), {"show": staticmethod(from_list)}),
        CommandSwitchWindow=type("CommandSwitchWindow", (object,), {"show": staticmethod(from_buttons)}),
        pick_file=pick_file,
        save_file=save_file,
        pick_folder=lambda title=None, owner=None, init_dir="": path("Folder", title),
        pick_excel_file=lambda save=False, title=None: path("File to save" if save else "File to open", title),
        save_excel_file=lambda title=None: path("File to save", title),
        ProgressBar=Bar,
        WarningBar=Bar,
        toast=lambda message, *arguments, **more: say(message),
        show_balloon=lambda header, text, *arguments, **more: say(header, text),
    )


class Bar(Silent):
    cancelled = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False


def label_of(item):
    if isinstance(item, DB.Element):
        return name_of(item) or id_value(item.Id)
    return getattr(item, "name", item)


def unwrap(item):
    return item.unwrap() if hasattr(type(item), "unwrap") else item

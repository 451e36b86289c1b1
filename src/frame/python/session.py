"""`state`, kept as a JSON file of ours. Revit runs one script at a time, so reading it here keeps the runs in order."""

import io
import json
import os

from .errors import failure
from .values import TEXT, to_json


def start(run, session):
    stored = {"runs": 0, "state": {}}
    if os.path.exists(session["file"]):
        with io.open(session["file"], encoding="ascii") as stream:
            stored = json.loads(stream.read())
    run.names["state"] = stored["state"]
    run.extras["session"] = {"name": session["name"], "runs": stored["runs"]}

    def keep_state():
        state = run.names.get("state")
        if not isinstance(state, dict):
            raise failure("invalid_state", "`state` must stay a dict.")
        try:
            text = to_json({"version": 1, "runs": stored["runs"] + 1, "state": state})
        except Exception as error:
            raise failure("invalid_state", "`state` cannot be kept as JSON: %s" % error)
        if len(text) > session["max_bytes"]:
            limits = (len(text), session["max_bytes"])
            raise failure("state_too_large", "`state` is %d bytes as JSON, and the limit is %d. Keep less in it." % limits)
        if session["keep"]:
            replace_state(session, text)
            run.extras["session"]["runs"] += 1

    return keep_state


def replace_state(session, text):
    """The earlier state stays beside it, for when the run is discarded after all. Python 2.7 has no `os.replace`."""
    fresh = "%s.%d" % (session["file"], os.getpid())
    with io.open(fresh, "w", encoding="ascii") as stream:
        stream.write(TEXT(text))
    if os.path.exists(session["earlier_file"]):
        os.remove(session["earlier_file"])
    if os.path.exists(session["file"]):
        os.rename(session["file"], session["earlier_file"])
    os.rename(fresh, session["file"])

"""One model of a batch: opened in the background, given to the script as `doc`, and closed unsaved."""

import os

from pyrevit import HOST_APP  # pyright: ignore[reportMissingImports]

from .values import DB


def start(run, path):
    app = run.names["app"]
    earlier = list(app.Documents)
    same = [doc for doc in earlier if not doc.IsLinked and os.path.normcase(doc.PathName) == os.path.normcase(path)]
    doc = same[0] if same else open_in_background(app, path)
    # Revit hands back a document that is open already, and that one is the user's to close.
    if any(doc.Equals(other) for other in earlier):
        run.extras["already_open"] = True
    else:
        run.cleanups.append(lambda: doc.Close(False))
    run.names.update(doc=doc, uidoc=None)
    # `revit.doc`, and every helper of pyRevit's that takes an optional document, read this.
    run.patch(type(HOST_APP), "doc", property(lambda self: doc))


def open_in_background(app, path):
    options = DB.OpenOptions()
    if DB.BasicFileInfo.Extract(path).IsWorkshared:
        options.DetachFromCentralOption = DB.DetachFromCentralOption.DetachAndPreserveWorksets
        options.SetOpenWorksetsConfiguration(DB.WorksetConfiguration(DB.WorksetConfigurationOption.OpenAllWorksets))
    return app.OpenDocumentFile(DB.ModelPathUtils.ConvertUserVisiblePathToModelPath(path), options)

"""What the script frame imports inside Revit. Every file must run on IronPython 2.7 and 3.4 and on CPython 3."""

from .run import Run, begin

__all__ = ["Run", "begin"]

// A small library in the shapes that pyRevit's has. Paths are relative to `pyrevitlib`.
export const SAMPLE_LIBRARY = {
  'pyrevit/__init__.py': `
class _Host(object):
    """The running Revit."""
    @property
    def version(self):
        """Its year."""
HOST_APP = _Host()
`,
  'pyrevit/script.py':
    '\uFEFF"""Helpers for scripts."""\r\ndef get_output():\r\n    """The output window.\r\n\r\n    Größe: 3\r\n    """\r\n',
  'pyrevit/forms/__init__.py': 'if IRONPY:\n    from ._ipy import *\nelse:\n    from ._cpy import *\n',
  'pyrevit/forms/_cpy.py': 'def alert(*args, **kwargs):\n    raise NotImplementedError()\n',
  'pyrevit/forms/_ipy.py': 'def alert(msg, ok=True):\n    """Show a message."""\n',
  'pyrevit/revit/__init__.py': `
from pyrevit.revit.db.transaction import *
class Wrapper(types.ModuleType):
    @property
    def doc(self):
        """The active document."""
sys.modules[__name__] = Wrapper()
`,
  'pyrevit/revit/db/__init__.py': '',
  'pyrevit/revit/db/transaction.py': `
__all__ = ('Transaction',)
class Transaction(Base):
    """Commits on leaving."""
    def __init__(self, name=None,  # shown in the undo list
                 doc=None,
                 ):
        pass
    @property
    def name(self):
        """Its name."""
    @name.setter
    def name(self, value): pass
    def _private(self): pass
def unlisted(): pass
`,
  'pyrevit/revit/db/query.py': `"""Read the model."""
TEXT = """
def not_a_function():
"""
@automation.operation(
    "pyrevit.elements.name",
    PlainEnglish="Read an element's "
        "name.",
    effects=("model.read",),
    inputs=("element: element", "on_sheet: boolean?"),
)
def get_name(element, on_sheet=False):
    """Return the name."""

def legacy(separator=', ', size=(1,)):
    print "old", 10L
    exec "x = 1"
    try: pass
    except Exception, error: raise ValueError, \`error\`

@automation.operation('pyrevit.sheets.list', 'List the sheets.', inputs=())
def get_sheets(doc=None):
    """Return every sheet."""

def get_elements_by_categories(categories, doc=None):
    """Collect elements."""

@automation.operation('pyrevit.levels.resolve', PlainEnglish='Resolve a level.')
def find_level(name, doc=None): pass

@automation.operation('test.types', PlainEnglish='Take each type.', mode='pure', context='none',
    inputs=('text: string?', 'ratio: number?', 'count: integer?', 'flag: boolean?', 'any: scalar?'))
def take(**given): pass

@automation.operation('test.undeclared', PlainEnglish='No inputs declared.')
def undeclared(): pass
@automation.operation('test.modify', PlainEnglish='Changes.', mode='modify', inputs=())
def modify(): pass
@automation.operation('test.owner', PlainEnglish='Opens a transaction.', transaction='owner', inputs=())
def owner(): pass
@automation.operation('test.twice', PlainEnglish='One.', inputs=())
def once(): pass
@automation.operation('Test.Twice', PlainEnglish='Two.', inputs=())
def again(): pass
@automation.operation(PREFIX + 'x', PlainEnglish='Computed.')
def computed(): pass
@automation.operation('test.bad-type', PlainEnglish='Bad.', inputs=('a: text',))
def bad_type(): pass
@automation.operation('test.no-comma', PlainEnglish='Bad.', inputs=('a: string'))
def no_comma(): pass
`,
  'rpw/__init__.py': '',
  'rpw/db/__init__.py': 'from rpw.db.collector import (Collector,  # the main one\n    )\n',
  'rpw/db/collector.py': `
@automation.type('rpw.types.collector', PlainEnglish='Collects.')
class Collector(object):
    @automation.operation('rpw.first', PlainEnglish='The first.', inputs=())
    def get_first(self, wrapped=True): pass
`,
};

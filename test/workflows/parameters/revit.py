"""Runs a script against a few doors and sheets, in an API of the Revit year asked for, with that year's traps.

Reads {script, inputs, year, ...} from the file named first, and prints the result and the values that were kept.
"""
# ruff: noqa: S102, UP003, UP004, UP025, UP031

import json
import sys
import types

with open(sys.argv[1]) as source:
    job = json.load(source)
YEAR = job["year"]
IS_IRON = sys.platform == "cli" or "IronPython" in sys.version


class Thing(object):
    def __init__(self, **members):
        self.__dict__.update(members)


def module(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)


if not IS_IRON:
    module("System", Int64=type("Int64", (int,), {}))
Int64 = __import__("System").Int64


class ElementId(object):
    InvalidElementId = None  # type: ElementId | None

    def __init__(self, number):
        if YEAR >= 2026 and not isinstance(number, (Int64, BuiltInCategory)):
            raise TypeError("Multiple targets could match")
        self.number = int(number)
        if YEAR >= 2024:
            self.Value = Int64(self.number)
        if YEAR < 2026:
            self.IntegerValue = self.number


class BuiltInCategory(int):
    pass


def to_id(number):
    return ElementId(Int64(number))


ElementId.InvalidElementId = to_id(-1)
MILLIMETERS = Thing(TypeId="autodesk.unit.unit:millimeters-1.0.1", size=304.8)
DATA_TYPES = {"YesNo": "autodesk.spec:spec.bool-1.0.0", "Integer": "autodesk.spec:spec.int64-2.0.0"}
parameters = []
transactions = []


class Parameter(object):
    def __init__(self, name, storage, value, data_type="Invalid", read_only=False):
        self.StorageType, self.value, self.IsReadOnly = storage, value, read_only
        self.Id = to_id(-1000 - len(parameters))
        self.Definition = Thing(Name=name)
        if YEAR < 2023:
            vars(self.Definition)["ParameterType"] = data_type
        if YEAR > 2021:
            vars(self.Definition)["GetDataType"] = lambda: Thing(TypeId=DATA_TYPES.get(data_type, ""))
        parameters.append(self)

    HasValue = property(lambda self: self.value is not None)

    def AsString(self):
        return self.value

    AsDouble = AsInteger = AsString

    def AsValueString(self):
        return "Exterior"

    def GetUnitTypeId(self):
        return MILLIMETERS

    def Set(self, value):
        assert transactions[-1].status == "Started" and not self.IsReadOnly
        if not isinstance(value, {"String": type(u""), "Double": float, "Integer": int}[self.StorageType]):
            return False
        name = vars(self.Definition)["Name"]
        if name == "Sheet Number" and any(each.value == value and each is not self for each in parameters):
            raise ValueError("Sheet Number is already in use.")
        self.value = min(value, 10) if name == "Leaves" else value
        return True


class Element(object):
    def __init__(self, number, category, name, type_number, own):
        self.Id, self.UniqueId, self.Name, self.Category = to_id(number), "uid-%d" % number, name, category
        self.LevelId, self.type_id, self.Parameters = to_id(-1), to_id(type_number), own

    def GetTypeId(self):
        return self.type_id

    def GetParameters(self, name):
        return [each for each in self.Parameters if each.Definition.Name == name]


class ElementType(Element):
    FamilyName = "Single"


def door(number, mark):
    own = [
        Parameter("Mark", "String", mark),
        Parameter("Width", "Double", None, read_only=True),
        Parameter("Sill Height", "Double", 0.5),
        Parameter("Exit", "Integer", 0, "YesNo"),
        Parameter("Leaves", "Integer", 1, "Integer"),
        Parameter("Function", "Integer", 1),
        Parameter("Finish", "String", "Oak"),
        Parameter("Finish", "String", "Ash"),
    ]
    return Element(number, DOORS, "900", 10, own)


DOORS = Thing(Name=u"T\xfcren", Id=to_id(-2000023))
SHEETS = Thing(Name=u"Pl\xe4ne", Id=to_id(-2003100))
elements = [ElementType(10, DOORS, "900", -1, [Parameter("Width", "Double", 3.0)])]
elements += [door(1, job.get("first_mark", u"T\xfcr 1")), door(2, "007"), door(2**53 + 1 if YEAR >= 2024 else 3, None)]
elements += [Element(20 + at, SHEETS, "Plan", -1, [Parameter("Sheet Number", "String", "A%d" % at)]) for at in (1, 2)]


class Collector(list):
    def WhereElementIsNotElementType(self):
        return Collector(each for each in self if not isinstance(each, ElementType))

    def OfCategoryId(self, category_id):
        return Collector(each for each in self if each.Category.Id.number == category_id.number)


class Transaction(object):
    def __init__(self, doc, name):
        self.status, self.before = "Uninitialized", [each.value for each in parameters]
        transactions.append(self)

    def Start(self):
        self.status = "Started"

    def GetStatus(self):
        return self.status

    def Commit(self):
        self.status = "Committed"
        return self.status

    def RollBack(self):
        self.status = "RolledBack"
        for parameter, value in zip(parameters, self.before):
            parameter.value = value


def enum(names):
    return Thing(**{name: name for name in names.split()})


DB = Thing(
    ElementId=ElementId,
    Element=Element,
    ElementType=ElementType,
    Transaction=Transaction,
    FilteredElementCollector=lambda doc: Collector(elements),
    BuiltInCategory=Thing(OST_Doors=BuiltInCategory(-2000023), OST_Sheets=BuiltInCategory(-2003100)),
    BuiltInParameter=Thing(),
    StorageType=enum("String Double Integer ElementId"),
    TransactionStatus=enum("Started Committed"),
    CheckoutStatus=enum("OwnedByOtherUser"),
    ModelUpdatesStatus=enum("UpdatedInCentral DeletedInCentral"),
    UnitUtils=Thing(
        ConvertFromInternalUnits=lambda value, unit: value * unit.size,
        ConvertToInternalUnits=lambda value, unit: value / unit.size,
    ),
    ModelPathUtils=Thing(ConvertModelPathToUserVisiblePath=lambda path: path.text),
    WorksharingUtils=Thing(
        GetCheckoutStatus=lambda doc, id: "OwnedByOtherUser" if id.number == job.get("owned") else "NotOwned",
        GetWorksharingTooltipInfo=lambda doc, id: Thing(Owner="anna"),
        GetModelUpdatesStatus=lambda doc, id: "UpdatedInCentral" if id.number == job.get("stale") else "Current",
    ),
)
module("Autodesk")
module("Autodesk.Revit", DB=DB)
vars(sys.modules["Autodesk"])["Revit"] = sys.modules["Autodesk.Revit"]


def get_element(key):
    number = getattr(key, "number", None)
    return next((each for each in elements if each.UniqueId == key or each.Id.number == number), None)


doc = Thing(
    IsWorkshared=True,
    IsDetached=False,
    PathName=job.get("local", "C:\\Tower_ben.rvt"),
    GetWorksharingCentralModelPath=lambda: Thing(text=job.get("central", u"\\\\b\xfcro\\Tower.rvt")),
    Settings=Thing(Categories=[DOORS, SHEETS]),
    GetElement=get_element,
    Regenerate=lambda: None,
)
start = [each.value for each in parameters]
names = {"doc": doc, "uidoc": None, "inputs": job["inputs"]}
exec(job["script"], names)
changed = [[each.Definition.Name, each.value] for each, value in zip(parameters, start) if each.value != value]
told = {"result": names["result"], "changed": changed, "transactions": [each.status for each in transactions]}
print("".join(c if ord(c) < 127 else "\\u%04x" % ord(c) for c in json.dumps(told, ensure_ascii=False)))

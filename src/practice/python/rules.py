"""The rules of an `ElementParameterFilter`."""

from __future__ import annotations

from .net import Disposable, NetObject, NetType, make, revit_type
from .parameters import require_simulated

_COMPARISONS = {
    "Equals": "equals",
    "Greater": "greater",
    "GreaterOrEqual": "greaterOrEqual",
    "Less": "less",
    "LessOrEqual": "lessOrEqual",
}
_TEXT_TESTS = {"Contains": "includes", "BeginsWith": "startsWith", "EndsWith": "endsWith"}


def rule(parameter: ElementId, test: str, value: object, epsilon: float = 0) -> dict[str, object]:
    require_simulated(parameter.Value)
    return {
        "kind": "rule",
        "parameter": parameter.Value,
        "test": test,
        "value": getattr(value, "Value", value),
        "epsilon": epsilon,
    }


def _declare_evaluator(family: str, name: str, test: str) -> None:
    def construct(self: NetObject) -> None:
        self._test = test

    body = NetType.__prepare__(name, ())
    body["__module__"], body["__init__"] = __name__, construct
    NetType(f"Filter{family}{name}", (revit_type(f"DB.Filter{family}RuleEvaluator"),), body)


for _name, _test in _COMPARISONS.items():
    _declare_evaluator("Numeric", _name, _test)
for _name, _test in (_COMPARISONS | _TEXT_TESTS).items():
    _declare_evaluator("String", _name, _test)


class ParameterValueProvider(revit_type("DB.FilterableValueProvider")):
    Parameter: ElementId

    def __init__(self, parameter: ElementId) -> None:
        self.__dict__["Parameter"] = parameter


class FilterRule(Disposable, NetObject):
    _filter: dict[str, object]

    def ElementPasses(self, element: Element) -> bool:
        return element._ask("passes", self._filter)


class FilterInverseRule(FilterRule):
    def __init__(self, innerRule: FilterRule) -> None:
        self._filter = {"kind": "not", "filter": innerRule._filter}


class FilterStringRule(revit_type("DB.FilterValueRule")):
    def __init__(
        self, valueProvider: FilterableValueProvider, evaluator: FilterStringRuleEvaluator, ruleString: str
    ) -> None:
        self._filter = rule(valueProvider.Parameter, evaluator._test, ruleString)


class FilterDoubleRule(revit_type("DB.FilterNumericValueRule")):
    def __init__(
        self,
        valueProvider: FilterableValueProvider,
        evaluator: FilterNumericRuleEvaluator,
        ruleValue: float,
        epsilon: float,
    ) -> None:
        self._filter = rule(valueProvider.Parameter, evaluator._test, ruleValue, epsilon)


class FilterIntegerRule(revit_type("DB.FilterNumericValueRule")):
    def __init__(
        self, valueProvider: FilterableValueProvider, evaluator: FilterNumericRuleEvaluator, ruleValue: int
    ) -> None:
        self._filter = rule(valueProvider.Parameter, evaluator._test, int(ruleValue))


class FilterElementIdRule(revit_type("DB.FilterNumericValueRule")):
    def __init__(
        self, valueProvider: FilterableValueProvider, evaluator: FilterNumericRuleEvaluator, ruleValue: ElementId
    ) -> None:
        self._filter = rule(valueProvider.Parameter, evaluator._test, ruleValue)


def _factories(name: str) -> list[staticmethod]:
    """The overloads of `Create<name>Rule`."""
    test = (_COMPARISONS | _TEXT_TESTS)[name.removeprefix("Not")]

    def create(parameter: ElementId, value: object, epsilon: float = 0) -> FilterRule:
        made = make(FilterRule, _filter=rule(parameter, test, value, epsilon))
        return FilterInverseRule(made) if name.startswith("Not") else made

    def for_text(parameter: ElementId, value: str, caseSensitive: bool = False) -> FilterRule:
        return create(parameter, value)

    def for_id(parameter: ElementId, value: ElementId) -> FilterRule:
        return create(parameter, value)

    def for_integer(parameter: ElementId, value: int) -> FilterRule:
        return create(parameter, int(value))

    def for_double(parameter: ElementId, value: float, epsilon: float) -> FilterRule:
        return create(parameter, value, epsilon)

    return [
        staticmethod(each)
        for each in ([for_text] if test in _TEXT_TESTS.values() else [for_text, for_id, for_integer, for_double])
    ]


class ParameterFilterRuleFactory(NetObject):
    for _rule_name in (*_COMPARISONS, *_TEXT_TESTS, "NotEquals", *(f"Not{name}" for name in _TEXT_TESTS)):
        for _overload in _factories(_rule_name):
            locals()[f"Create{_rule_name}Rule"] = _overload

    @staticmethod
    def CreateHasValueParameterRule(parameter: ElementId) -> FilterRule:
        return make(FilterRule, _filter=rule(parameter, "hasValue", ""))

    @staticmethod
    def CreateHasNoValueParameterRule(parameter: ElementId) -> FilterRule:
        return make(FilterRule, _filter=rule(parameter, "hasNoValue", ""))

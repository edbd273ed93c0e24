"""Released names still exist, and take the arguments that they took."""

import dataclasses
import inspect
import pkgutil
from importlib import import_module
from inspect import Parameter

import pytest

from tests.released.samples import assert_kept, load

MODULES = ("housepoker", "housepoker.rules", "housepoker.table", "housepoker.envs")
# Documented, or reached through a public result, without being in an `__all__`.
OTHERS = (
    "housepoker.errors.CardError",
    "housepoker.errors.FoulError",
    "housepoker.errors.RulesError",
    "housepoker.table.errors.HistoryError",
    "housepoker.table.errors.StakeError",
)
PLAIN = (type(None), bool, int, float, str)


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}
    described = {}
    for position, one in enumerate(found):
        facts = described[one.name] = {}
        if one.kind <= Parameter.POSITIONAL_OR_KEYWORD:
            facts["position"] = position
        if one.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
            facts["by_keyword"] = True
        if one.default is not Parameter.empty or one.kind.name.startswith("VAR"):
            facts["optional"] = True
            if isinstance(one.default, PLAIN):
                facts["default"] = one.default
    return {"parameters": described}


def members(kind):
    """The public attributes that the package's own classes give `kind`."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("housepoker")]
    names = {name for base in ours for name in vars(base) if not name.startswith(("_", "model_"))}
    names |= set(getattr(kind, "model_fields", ()))
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    found = {name: getattr(kind, name, None) for name in sorted(names) if name[0] != "_"}
    return {name: parameters(one) if inspect.isroutine(one) else {} for name, one in found.items()}


def describe(thing):
    if inspect.isclass(thing):
        facts = {"members": members(thing)}
        if issubclass(thing, BaseException):
            facts["kind_of"] = {base.__name__: True for base in thing.__mro__}
        return facts | parameters(thing)
    if inspect.isroutine(thing):
        return parameters(thing)
    return {"value": thing} if isinstance(thing, int) else {}


def observe(module):
    if module == "others":
        return {path: describe(pkgutil.resolve_name(path)) for path in OTHERS}
    found = import_module(module)
    return {name: describe(getattr(found, name)) for name in found.__all__}


def record():
    return {module: observe(module) for module in (*MODULES, "others")}


def newly_required(released, now, place):
    for name, facts in now.get("parameters", {}).items():
        if name not in released.get("parameters", [name]) and "optional" not in facts:
            yield f"{place}({name})"
    for name, member in released.get("members", {}).items():
        yield from newly_required(member, now["members"].get(name, {}), f"{place}.{name}")


@pytest.mark.parametrize("module", [*MODULES, "others"])
def test_names_and_parameters_are_kept(module):
    released, now = load("names")[module], observe(module)
    assert_kept(released, now, f"names/{module}")
    assert not [
        new for name in released for new in newly_required(released[name], now.get(name, {}), name)
    ]

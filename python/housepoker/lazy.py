"""Names that a package exports, but loads only on first use."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def exports(package: str, names: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """The package's ``__getattr__``. `names` are by the module of `housepoker` that holds them."""
    homes = {name: module for module, held in names.items() for name in held}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f"housepoker.{homes[name]}"), name)
        setattr(sys.modules[package], name, value)
        return value

    return load

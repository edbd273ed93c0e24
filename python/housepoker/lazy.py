"""Names that a package exports, but loads only on first use."""

import sys
from collections.abc import Callable
from importlib import import_module


def exports(package: str) -> Callable[[str], object]:
    """The package's ``__getattr__``, for the imports that it has under ``if TYPE_CHECKING``."""
    names, homes = vars(sys.modules[package]), dict[str, str]()

    def load(name: str) -> object:
        if name not in names.get("__all__", ()):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if not homes:
            homes.update(_put_off(names["__spec__"].loader.get_data(names["__file__"])))
        names[name] = getattr(import_module(homes[name]), name)
        return names[name]

    return load


def _put_off(source: bytes) -> dict[str, str]:
    """The module of each name that is imported under an ``if``."""
    import ast

    blocks = (node.body for node in ast.parse(source).body if isinstance(node, ast.If))
    imports = (node for block in blocks for node in block if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}

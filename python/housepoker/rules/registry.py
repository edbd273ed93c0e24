"""Finding a family of games by its name, and loading its parts on first use.

A family is a package. Each part is a module of it, which names what it offers in capitals:
``rules.py`` has ``RULES``, and ``play.py`` has ``PLAY``.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from housepoker.errors import InputError

ENTRY_POINTS = "housepoker.families"

_packages = {
    module.parent.name.replace("_", "-"): f"housepoker.families.{module.parent.name}"
    for module in sorted(Path(__file__).parents[1].glob("families/*/rules.py"))
}


def register_family(name: str, package: str) -> None:
    """Let rule files say ``family = name``, for the family in this importable package."""
    if _packages.setdefault(name, package) != package:
        raise InputError(f"there is a family called {name!r} already, in {_packages[name]}")


def family_names(*, installed: bool = True) -> tuple[str, ...]:
    """The shipped families, then those of other packages. Looking for those `installed` is slow."""
    if installed:
        _register_installed()
    return tuple(_packages)


def is_family(name: str) -> bool:
    # Listing what is installed is slow, so a shipped family does without.
    return name in _packages or name in family_names()


@cache
def _register_installed() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        register_family(entry.name, entry.module)


@cache
def has_part(family: str, part: str) -> bool:
    """Whether the family has this part, which is not loaded for the answer."""
    if not is_family(family):
        raise InputError(f"there is no family of games called {family!r}")
    return find_spec(f"{_packages[family]}.{part}") is not None


@cache
def find_part(family: str, part: str) -> Any:
    """What the family offers as this part, or `None`."""
    if not has_part(family, part):
        return None
    return getattr(import_module(f"{_packages[family]}.{part}"), part.upper())


def load_part(family: str, part: str) -> Any:
    if (found := find_part(family, part)) is None:
        module = f"{_packages[family]}.{part}"
        raise InputError(
            f"games of the {family} family cannot do this, which needs a module {module}"
        )
    return found

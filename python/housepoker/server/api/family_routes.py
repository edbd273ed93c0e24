"""What a family of games may add to the server, as `ROUTES` in its ``routes.py``."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter

from housepoker.games.records import Json
from housepoker.rules.registry import find_part


class Page(NamedTuple):
    """A page of the browser client, at ``#/PATH``. Its files are in the family's `static`."""

    path: str
    label: str
    script: str
    style: str


@dataclass(frozen=True)
class Routes:
    router: APIRouter
    static: Path | None = None
    """A folder to serve under ``/families/NAME/``."""
    pages: tuple[Page, ...] = ()


def routes_of(families: Iterable[str]) -> Iterator[tuple[str, Routes]]:
    for family in dict.fromkeys(families):
        if routes := find_part(family, "routes"):
            yield family, routes


def pages_of(families: Iterable[str]) -> Iterator[Json]:
    for family, routes in routes_of(families):
        for page in routes.pages:
            files = {key: f"/families/{family}/{getattr(page, key)}" for key in ("script", "style")}
            yield page._asdict() | files

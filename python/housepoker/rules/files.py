"""Finding a file that a user names, and reading it into a table with one spelling."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from housepoker.errors import InputTypeError, RulesError, suggest
from housepoker.rules.model import FORMAT, NEWEST_FORMAT, Document, Model
from housepoker.rules.paytable import Paytable
from housepoker.rules.toml_text import read_toml
from housepoker.rules.values import read_whole, shown, word

MAX_DEPTH = 8
MAX_EXTENDS = 16

Table: TypeAlias = dict[str, Any]
Reference: TypeAlias = str | os.PathLike[str]


class Source(NamedTuple):
    """A file, and what messages call it."""

    path: Path
    label: str
    shipped: bool = False


class Shelf:
    """A kind of file, and the folder of those that are shipped."""

    def __init__(self, noun: str, folder: Path) -> None:
        self.noun, self.folder = noun, folder

    def names(self) -> tuple[str, ...]:
        return _names_in(self.folder)

    def other_names(self) -> dict[str, str]:
        """From the shipped files' titles, and what else people call them, to their names."""
        import json

        listed = self.folder / "other_names.json"
        titles = {read_table(self.find(name)).get("title", name): name for name in self.names()}
        return titles | (json.loads(listed.read_bytes()) if listed.is_file() else {})

    def holds(self, table: Table) -> bool:
        """Whether a file with these keys is of this kind, for commands that take any kind."""
        return False

    def read(self, source: Source) -> Document:
        raise NotImplementedError

    def shipped(self, reference: object) -> str | None:
        """The shipped name that `reference` spells, if it spells one."""
        name = word(reference).replace("_", "-") if isinstance(reference, str) else None
        return name if name in self.names() else None

    def find(
        self, reference: object, beside: Source | None = None, *, also: "Sequence[Shelf]" = ()
    ) -> Source:
        """A shipped name comes before a path, which is relative to the file that names it.

        The names of `also` count as well.
        """
        for shelf in (self, *also):
            if name := shelf.shipped(reference):
                return Source(shelf.folder / f"{name}.toml", name, shipped=True)
        text = os.fspath(reference) if isinstance(reference, str | os.PathLike) else None
        if not isinstance(text, str):
            raise InputTypeError(f"a {self.noun} is a name or a path, not {shown(reference)}")
        if re.search("[\0\ud800-\udc7f\udd00-\udfff]", text):
            raise RulesError(f"unknown {self.noun} {shown(text)}: no path holds such a character")
        folder = beside.path.parent if beside else Path()
        path = folder / os.path.expanduser(text.replace("\\", "/") if beside else text)  # noqa: PTH111
        is_name = isinstance(reference, str) and not re.search(r"[/\\]|\.[A-Za-z]", text)
        if is_name and not os.path.isfile(path):  # noqa: PTH113 - pathlib raises on a long name
            raise RulesError(_explain_unknown(text, path, (self, *also)))
        label = str(path)
        return Source(path, label if label.isprintable() and len(label) < 1000 else shown(label))

    def chain(self, source: Source, *, also: "Sequence[Shelf]" = ()) -> list[tuple[Source, Table]]:
        """A file and all that it extends, the furthest ancestor first."""
        chain = [(source, read_table(source))]
        while (parent := chain[0][1].pop("extends", None)) is not None:
            child = chain[0][0]
            try:
                source = self.find(parent, child, also=also)
                table = read_table(source)
            except (RulesError, InputTypeError) as error:
                raise RulesError(f"{child.label}: extends: {error}") from None
            if any(source.path.samefile(seen.path) for seen, _ in chain):
                circle = " -> ".join([*(seen.label for seen, _ in reversed(chain)), source.label])
                raise RulesError(
                    f"{child.label}: extends: the files form a cycle ({circle}); "
                    f"make one of them extend a shipped {self.noun}"
                )
            if len(chain) > MAX_EXTENDS:
                raise RulesError(f"{child.label}: extends: the limit is {MAX_EXTENDS} files deep")
            chain.insert(0, (source, table))
        return chain


def _explain_unknown(name: str, path: Path, shelves: Sequence[Shelf]) -> str:
    unknown = f"unknown {' or '.join(shelf.noun for shelf in shelves)} {shown(name)}"
    if os.path.isfile(f"{path}.toml"):  # noqa: PTH113 - pathlib raises on a long name
        return f"{unknown}; for the file, write {shown(name + '.toml')}"
    names = [name for shelf in shelves for name in shelf.names()]
    others = {other: name for shelf in shelves for other, name in shelf.other_names().items()}
    return f"{unknown}; {suggest(name, names, others)}, or the path of a file"


@cache
def _names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in folder.glob("*.toml")))


def read_table(source: Source) -> Table:
    return tidy(read_toml(source.path, source.label), source.label)


def tidy(table: Mapping[str, Any], label: str) -> Table:
    """A copy with every key in its one spelling, once the format is known to be readable."""
    result: Table = _respell(table, label, ())
    try:
        version = read_whole(result.pop("format", FORMAT), 1, 10**9)
    except ValueError:
        raise RulesError(f"{label}: format: must be a version number, such as {FORMAT}") from None
    if version > NEWEST_FORMAT:
        raise RulesError(
            f"{label}: format: version {version} is newer than this release reads "
            f"(up to {NEWEST_FORMAT}); upgrade housepoker"
        )
    return result


def _respell(value: object, label: str, place: tuple[str, ...]) -> Any:
    if len(place) > MAX_DEPTH:
        raise RulesError(f"{label}: {shown(place[0])}: the value is too deeply nested")
    if isinstance(value, Model | Paytable):
        return value
    if isinstance(value, list | tuple):
        return [_respell(item, label, (*place, "")) for item in value]
    if not isinstance(value, Mapping):
        return value
    table: Table = {}
    for written, item in value.items():
        key = word(written if isinstance(written, str) else shown(written))
        if key in table:
            raise RulesError(
                f"{label}: {shown(written)} is given twice, in two spellings; remove one"
            )
        table[key] = _respell(item, label, (*place, key))
    return table


def named(table: Table, source: Source) -> Table:
    """A file that gives no name is called after itself, never after what it extends."""
    stem = "".join(filter(str.isprintable, source.path.stem))[:120].strip() or "unnamed"
    name = table.get("name", stem)
    return {"name": name, "title": name, "description": ""} | table

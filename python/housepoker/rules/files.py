"""Finding a rule file or a house-way file, and reading it into a table with one spelling."""

import codecs
import os
import re
import stat
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from housepoker.errors import InputTypeError, RulesError
from housepoker.rules.model import FORMAT, Model
from housepoker.rules.paytable import Paytable
from housepoker.rules.values import hint, read_whole, shown, word

MAX_FILE_BYTES = 256 * 1024
MAX_LINE_LENGTH = 4_000
MAX_DEPTH = 8
MAX_EXTENDS = 16

Table: TypeAlias = dict[str, Any]
Reference: TypeAlias = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Source(NamedTuple):
    """A file, and what messages call it."""

    path: Path
    label: str
    shipped: bool = False


class Shelf(NamedTuple):
    """The shipped files of one kind."""

    noun: str
    folder: str

    def names(self) -> tuple[str, ...]:
        return _names_in(self.folder)

    def shipped(self, reference: object) -> str | None:
        """The shipped name that `reference` spells, if it spells one."""
        name = word(reference).replace("_", "-") if isinstance(reference, str) else None
        return name if name in self.names() else None

    def find(
        self, reference: object, beside: Source | None = None, *, also: "Shelf | None" = None
    ) -> Source:
        """A shipped name comes before a path, which is relative to the file that names it."""
        if name := self.shipped(reference):
            return Source(Path(__file__).parent / self.folder / f"{name}.toml", name, shipped=True)
        text = os.fspath(reference) if isinstance(reference, str | os.PathLike) else None
        if not isinstance(text, str):
            raise InputTypeError(f"a {self.noun} is a name or a path, not {shown(reference)}")
        folder = beside.path.parent if beside else Path()
        path = folder / os.path.expanduser(text.replace("\\", "/") if beside else text)  # noqa: PTH111
        is_name = isinstance(reference, str) and not re.search(r"[./\\]", text)
        if is_name and not os.path.isfile(path):  # noqa: PTH113 - pathlib raises on a long name
            near = os.path.isfile(f"{path}.toml")  # noqa: PTH113
            names = self.names() + (also.names() if also else ())
            choices = f"{hint(text, names)}, or the path of a file"
            fix = f"; for the file, write {shown(text + '.toml')}" if near else choices
            raise RulesError(f"unknown {self.noun} {shown(text)}{fix}")
        label = str(path)
        return Source(path, label if label.isprintable() and len(label) < 1000 else shown(label))

    def chain(self, source: Source) -> list[tuple[Source, Table]]:
        """A file and all that it extends, the furthest ancestor first."""
        chain = [(source, read_table(source))]
        while (parent := chain[0][1].pop("extends", None)) is not None:
            child = chain[0][0]
            try:
                source = self.find(parent, child)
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


@cache
def _names_in(folder: str) -> tuple[str, ...]:
    files = (Path(__file__).parent / folder).iterdir()
    return tuple(sorted(file.stem for file in files if file.suffix == ".toml"))


PRESETS = Shelf("game", "presets")
HOUSE_WAYS = Shelf("house way", "house_ways")


def read_table(source: Source) -> Table:
    lines = re.split(r"\r\n|\r|\n", _read_text(source))
    for number, line in enumerate(lines, 1):
        # tomllib takes quadratic time over a long dotted key.
        if len(line) > MAX_LINE_LENGTH:
            raise RulesError(
                f"{source.label}: line {number} is too long: "
                f"the limit is {MAX_LINE_LENGTH:,} characters"
            )
    try:
        table = _parse("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise RulesError(f"{source.label}: {_explain_syntax(str(error), lines)}") from None
    except (RecursionError, ArithmeticError, ValueError):
        raise RulesError(f"{source.label}: a value is too large or too deeply nested") from None
    if not table:
        raise RulesError(f"{source.label}: the file is empty")
    return tidy(table, source.label)


def _parse(text: str) -> Table:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError:
        # TOML wants true and false in lower case; a rule file may be in any case.
        flag = r"(?im)^[ \t]*[\w.-]+[ \t]*=[ \t]*(true|false)\b"
        return tomllib.loads(
            re.sub(flag, lambda found: found[0].lower(), text), parse_float=Decimal
        )


def _read_text(source: Source) -> str:
    try:
        if not stat.S_ISREG(source.path.stat().st_mode):
            raise OSError(0, "it is not a regular file")
        with source.path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RulesError(f"{source.label}: cannot read the file: {reason}") from None
    if len(data) > MAX_FILE_BYTES:
        raise RulesError(
            f"{source.label}: the file is too large: the limit is {MAX_FILE_BYTES // 1024} KiB"
        )
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RulesError(
            f"{source.label}: line {line} is not {encoding.upper()} text; save the file as UTF-8"
        ) from None


_SYNTAX_FIXES = (
    (r"[\u2018-\u201f]", 'use straight quotes, as in "text"'),
    (r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]", "retype the line: it holds an unusual space"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*[0-9.]+\s*%", 'put a percentage in quotes, as in "5%"'),
    (r"=\s*[0-9]+[, '][0-9]", "write numbers as 25000 or 5.10, with no thousands separator"),
    (r"=\s*\.[0-9]", "put a zero before the point, as in 0.05"),
    (r"=\s*[$€£]", "leave out the currency sign"),
    (r'=\s*"[^"]*\\', "write a path with / in place of \\"),
    (r"=\s*(#|$)", "give the key a value, or remove the line"),
    (r"=\s*(?!true|false)[A-Za-z]|=\s*[0-9]+-", 'put text in quotes, as in "text"'),
    (r"^\s*(//|;)", "start a comment with #"),
    (r"^\s*[\w-]+\s*:", "write key = value"),
    (r"^\s*\w+( \w+)+\s*=", "join the words of a key with _"),
)


def _explain_syntax(message: str, lines: list[str]) -> str:
    found = re.search(r"at line (\d+)", message)
    line = lines[int(found[1]) - 1] if found else lines[-1]
    fix = next((fix for pattern, fix in _SYNTAX_FIXES if re.search(pattern, line)), None)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        fix = "it is given twice; remove one"
    quoted = f" in {shown(line.strip())}" if line.strip() else ""
    return f"not valid TOML: {message[:200]}{quoted}" + (f"; {fix}" if fix else "")


def tidy(table: Mapping[str, Any], label: str) -> Table:
    """A copy with every key in its one spelling, once the format is known to be readable."""
    result: Table = _respell(table, label, ())
    try:
        version = read_whole(result.pop("format", FORMAT), 1, 10**9)
    except ValueError:
        raise RulesError(f"{label}: format: must be a version number, such as {FORMAT}") from None
    if version > FORMAT:
        raise RulesError(
            f"{label}: format: version {version} is newer than this release reads "
            f"(up to {FORMAT}); upgrade housepoker"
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
        key = word(str(written))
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

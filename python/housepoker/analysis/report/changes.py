"""What differs from the game that a rule file extends."""

from collections.abc import Iterator, Mapping
from typing import Any

from housepoker.analysis.report.reporter import Column, Topic
from housepoker.rules import Rules
from housepoker.rules.model import Document
from housepoker.rules.paths import Path, walk

_COLUMNS = (Column("Rule"), Column("There"), Column("Here"))
_LONGEST = 160
_NOT_RULES = (("name",), ("title",), ("description",))


def changes(parent: Rules, rules: Rules) -> Topic:
    held = [dict(walk(each)) for each in (parent, rules)]
    rows = [
        (".".join(path), *(_text(table, path, own) for table, own in zip(pair, held, strict=True)))
        for path, *pair in _differences(parent.as_table(), rules.as_table(), (), held)
    ]
    note = f"These rules extend {parent.title} ({parent.name}), and differ from it "
    note += "as follows. Each key is as a rule file has it." if rows else "in no rule."
    return Topic("Changes", f"Changes from {parent.title}", _COLUMNS, rows, [note])


def _differences(
    old: Mapping[str, Any], new: Mapping[str, Any], above: Path, held: list[dict[Path, object]]
) -> Iterator[tuple[Path, Any, Any]]:
    for key in {**new, **old}:
        path, before, after = (*above, key), old.get(key), new.get(key)
        if path == ("side_bets",):
            before, after = before or {}, after or {}
        if path in _NOT_RULES or before == after:
            continue
        is_file = isinstance(held[1].get(path), Document)
        if isinstance(before, Mapping) and isinstance(after, Mapping) and not is_file:
            yield from _differences(before, after, path, held)
        else:
            yield path, before, after


def _text(written: object, path: Path, held: dict[Path, object]) -> str:
    if isinstance(file := held.get(path), Document):
        return f"{file.name} (fingerprint {file.fingerprint[:8]})"
    if written is None and isinstance(held.get(path), str | int):
        written = held[path]  # A key at its default is not written.
    text = _spelled(written)
    is_bet = isinstance(written, Mapping) and "limits" in written
    return "offered; see its rules" if is_bet or len(text) > _LONGEST else text


def _spelled(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {_spelled(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    return (
        "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    )

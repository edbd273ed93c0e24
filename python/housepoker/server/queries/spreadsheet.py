"""Histories as CSV that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from decimal import Decimal

from housepoker.games.records import Json
from housepoker.money import to_decimal

Cell = str | int | Decimal | None

ROUND_HEADINGS = (
    *("time", "game", "table", "round", "player", "box", "status", "dealt", "played", "decision"),
    *("dealer", "outcome", "staked", "net", "currency", "commitment", "board"),
)
CASH_HEADINGS = (
    *("time", "player", "amount", "balance", "currency", "reason", "wager", "game", "table"),
    *("round", "rate"),
)
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def to_csv(rows: Iterable[Iterable[Cell]]) -> str:
    """Text that could be taken for a formula gets an apostrophe; numbers stay numbers."""
    out = io.StringIO()
    # Quoting all text keeps a semicolon in a name from starting a new cell where that separates.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"'{cell}"
            if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
            else cell
            for cell in row
        )
    return out.getvalue()


def _time(at_ms: int) -> str:
    return datetime.fromtimestamp(at_ms // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _cards(cards: list[str | None] | None) -> str:
    return " ".join(card or "??" for card in cards or ())


def round_rows(page: Json) -> Iterator[list[Cell]]:
    """A row for each of the player's own boxes."""
    for played in page["rounds"]:
        for hand in (hand for hand in played["round"]["hands"] if hand["yours"]):
            yield [
                *(_time(played["at_ms"]), played["game"], played["table"], played["number"]),
                *(hand["player_name"], hand["box"], played["status"]),
                *(_cards(hand["dealt"]), _cards(hand["held"]["cards"]), hand["decision"]),
                *(_cards(played["round"]["dealer"]["cards"]), hand["outcome"]),
                to_decimal(sum(result["stake_cents"] for result in hand["results"])),
                *(to_decimal(hand["net_cents"]), played["currency"], played["commitment"]),
                _cards((played["round"]["board"] or {}).get("cards")),
            ]


def cash_rows(page: Json, name: str) -> Iterator[list[Cell]]:
    for entry in page["entries"]:
        yield [
            *(_time(entry["at_ms"]), name),
            *(to_decimal(entry["cents"]), to_decimal(entry["balance_cents"])),
            *(entry[key] for key in ("currency", "reason", "wager", "game", "table", "round")),
            Decimal(entry["rate"]) if entry["rate"] else None,
        ]

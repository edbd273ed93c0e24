"""A PAR sheet's table of what exposed and shared cards are worth."""

from housepoker.analysis.protection.threats import Threats
from housepoker.analysis.report.reporter import Column, Topic

_COLUMNS = (
    Column("The player knows"),
    Column("House edge", ".4%"),
    Column("Standard error", ".4%"),
    Column("Player gains", ".4%"),
    Column("Standard deviation", ",.4f"),
    Column("Method"),
    Column("Beats the game"),
)
_NOTE = (
    "Each edge is of the main bet, per ante, at best play with that knowledge before the first "
    "decision in every round. It is negative when the player is ahead. The gain is over best play "
    "without it. The worst for the house comes first."
)


def protection_topic(found: Threats) -> Topic:
    rows = [
        (
            one.knowledge.capitalize(),
            *(one.house_edge, one.standard_error, one.gain, one.standard_deviation),
            "counted" if one.seed is None else f"sampled, seed {one.seed}",
            one.verdict,
        )
        for one in found.threats
    ]
    notes = [found.conclusion, *[_NOTE] * bool(rows)]
    return Topic("Protection", "Game protection", _COLUMNS, rows, notes, found.summary())

"""Counting the main bet's outcomes in the core, and pricing them."""

from threading import Lock

from housepoker import _core
from housepoker.analysis.exact.returns import Priced
from housepoker.analysis.play import Play
from housepoker.analysis.result import Progress
from housepoker.families.stud.payouts import RAISE_ANTES
from housepoker.rules import PaiGowRules

# A fixed strategy's counts hold at any price, so a change of price or stake costs nothing.
_tallies: dict[str, _core.StudTally] = {}
_KEPT_COUNTS = 256
_counts: dict[object, tuple[int, int, int]] = {}
_counts_lock = Lock()


def tally_stud(play: Play, threads: int, progress: Progress | None) -> _core.StudTally:
    if play.optimal:
        return play.solve_stud(threads, progress).tally
    if play.strategy not in _tallies:
        _tallies[play.strategy] = _core.count_stud(
            play.strategy, threads=threads, progress=progress
        )
    return _tallies[play.strategy]


def price_stud(play: Play, tally: _core.StudTally) -> list[Priced]:
    """Best outcome first; those after an exchange follow the others."""
    ante, lines = play.ante_cents, []
    parts = [(False, 0, tally.stood)]
    if play.optimal and play.fee_cents is not None:
        parts.append((True, play.fee_cents, tally.exchanged))
    for exchanged, fee, counts in parts:
        part = [
            Priced(
                outcome,
                _stud_label(outcome, exchanged),
                count,
                net - fee,
                fee + ante * (1 if outcome == "fold" else 1 + RAISE_ANTES),
                exchanged,
            )
            for (outcome, net), count in zip(play.nets.items(), counts, strict=True)
        ]
        lines += sorted(part, key=lambda line: line.net_cents)[::-1]
    return lines


def _stud_label(outcome: str, exchanged: bool) -> str:
    words = outcome.replace("win_", "win with ").replace("_", " ")
    return f"Exchange, {words}" if exchanged else words.capitalize()


def count_pai_gow(play: Play, threads: int, progress: Progress | None) -> tuple[int, int, int]:
    """Wins, pushes and losses, over every deal."""
    rules = play.rules
    assert isinstance(rules, PaiGowRules)
    if play.optimal and not rules.dealer_face_up:
        return play.solve_pai_gow(threads, progress).counts
    key = (rules.house_way, rules.wheel, rules.joker_in_flush, play.showdown, play.way)
    if counts := _counts.get(key):
        return counts
    dealer = _core.PaiGowDealer(rules.way, play.showdown)
    if play.optimal:
        counts = dealer.count_face_up(threads=threads, progress=progress)
    else:
        counts = dealer.count(play.player_way, threads=threads, progress=progress)
    with _counts_lock:
        _counts[key] = counts
        if len(_counts) > _KEPT_COUNTS:
            del _counts[next(iter(_counts))]
    return counts


def price_pai_gow(play: Play, counts: tuple[int, int, int]) -> list[Priced]:
    return [
        Priced(outcome, outcome.capitalize(), count, net, play.ante_cents)
        for (outcome, net), count in zip(play.nets.items(), counts, strict=True)
    ]

"""What is simulated: a way to play, and what else is on the table."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario, scenario_from_dict
from housepoker.checks import whole_number
from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.money import Amount, display_amount, parse_amount
from housepoker.rules import Jackpot, Rules, StudRules

SideBets: TypeAlias = (
    str | Iterable[str | tuple[str, Amount | None]] | Mapping[str, Amount | None] | None
)
"""Side bets by name, each at its minimum; or their names with their stakes."""

SIDE_BETS = ("jackpot", "bonus", "fortune", "insurance")


@dataclass(frozen=True, slots=True)
class Job:
    play: Scenario[Any]
    boxes: int
    """Stud: the boxes that the player takes, with the same stakes on each."""
    seats: int
    """Pai Gow: the seats taken. All stake and play alike, and the first is reported."""
    side_bets: tuple[tuple[str, int], ...]
    """Names, and stakes in cents."""
    meter_cents: int | None
    """The jackpot before the first round."""
    rotating_bank: bool

    @classmethod
    def resolve(
        cls,
        play: Scenario[Any],
        boxes: int = 1,
        seats: int | None = None,
        side_bets: SideBets = None,
        meter: Amount | None = None,
    ) -> Job:
        rules = play.rules
        most_boxes = rules.boxes if isinstance(rules, StudRules) else 1
        boxes = whole_number(boxes, f"boxes in {rules.name}", 1, most_boxes)
        taken = (
            1 if seats is None else whole_number(seats, f"seats in {rules.name}", 1, rules.seats)
        )
        if isinstance(rules, StudRules) and taken > 1:
            raise InputError("seats are for Pai Gow: in stud, other seats change nothing for yours")
        stakes = _read_side_bets(rules, side_bets)
        if stakes and play.banker:
            raise InputError("a banker places no side bets")
        meter_cents = None
        if isinstance(rules, StudRules) and rules.jackpot and "jackpot" in stakes:
            meter_cents = rules.jackpot.seed_cents
            if meter is not None:
                meter_cents = parse_amount(meter, "the meter", allow_zero=True)
        elif meter is not None:
            raise InputError("a meter matters only with the jackpot among the side bets")
        banking = not isinstance(rules, StudRules) and rules.player_banking
        rotating_bank = banking and seats is not None and not play.banker
        return cls(play, boxes, taken, tuple(stakes.items()), meter_cents, rotating_bank)

    def to_dict(self) -> dict[str, Any]:
        """Plain data that needs no rule file, for workers and checkpoints."""
        return self.play.to_dict() | {
            "boxes": self.boxes,
            "seats": self.seats,
            "side_bets_cents": dict(self.side_bets),
            "meter_cents": self.meter_cents,
            "rotating_bank": self.rotating_bank,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Job:
        """Checkpoints hold this form, so a key that is added to it needs a default here."""
        return cls(
            scenario_from_dict(data),
            data["boxes"],
            data["seats"],
            tuple(data["side_bets_cents"].items()),
            data["meter_cents"],
            data["rotating_bank"],
        )

    @property
    def jackpot(self) -> Jackpot | None:
        """The jackpot's rules, if it is bet on."""
        rules = self.play.rules
        return (
            rules.jackpot if isinstance(rules, StudRules) and self.meter_cents is not None else None
        )

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        """The core's player of rounds. Optimal play is solved first."""
        play, rules = self.play, self.play.rules
        if isinstance(rules, StudRules):
            strategy = play.solve(threads, progress) if play.optimal else play.strategy
            prizes = (
                [*jackpot.meter_shares, *jackpot.fixed_prizes] if (jackpot := self.jackpot) else []
            )
            return _core.Simulator.stud(strategy, self.boxes, bool(self.side_bets), prizes)
        player: _core.HouseWay | _core.PaiGowSolution | None = None
        if not play.optimal:
            player = play.player_way
        elif not rules.dealer_face_up:
            player = play.solve(threads, progress)
        envied = list(rules.fortune.envy_cents) if rules.fortune and self.earns_envy else []
        rotation = rules.seats if self.rotating_bank else 0
        table = (self.seats, rotation, bool(self.side_bets), envied)
        return _core.Simulator.pai_gow(player, rules.way, play.showdown, table)

    @property
    def counted(self) -> Hashable:
        """All that `simulator` and the meter depend on. Jobs that agree in it share a tally."""
        play, rules = self.play, self.play.rules
        prices = (*play.nets.values(), getattr(play, "fee_cents", None)) if play.optimal else None
        table = (play.strategy, self.boxes, self.seats, bool(self.side_bets))
        if isinstance(rules, StudRules):
            return table, prices, self.jackpot, self.meter_cents
        setting = (
            play.strategy_file,
            rules.house_way,
            rules.wheel,
            rules.joker_in_flush,
            play.showdown,
        )
        envied = tuple(rules.fortune.envy_cents) if rules.fortune and self.earns_envy else ()
        rotation = rules.seats if self.rotating_bank else 0
        return table, None if rules.dealer_face_up else prices, setting, envied, rotation

    @property
    def earns_envy(self) -> bool:
        rules, stake = self.play.rules, dict(self.side_bets).get("fortune")
        if isinstance(rules, StudRules) or not rules.fortune or stake is None:
            return False
        return stake >= rules.fortune.envy_threshold_cents


def _read_side_bets(rules: Rules, given: SideBets) -> dict[str, int]:
    if given is None or isinstance(given, str):
        given = [given] if given else []
    if not isinstance(given, Iterable):
        raise InputTypeError(f"side_bets must be names, or names with stakes, not {given!r}")
    offered = {name: bet for name in SIDE_BETS if (bet := getattr(rules, name, None))}
    stakes = {}
    for bet in given.items() if isinstance(given, Mapping) else given:
        text, amount = bet if isinstance(bet, tuple | list) and len(bet) == 2 else (bet, None)
        name = str(text).strip().lower().replace("progressive", "jackpot")
        if name not in offered:
            choices = suggest(name, offered) if offered else "it has none"
            raise InputError(f"{rules.name} has no side bet {str(text)[:40]!r}: {choices}")
        if name in stakes:
            raise InputError(f"the {name} bet is given twice; give it once, with its whole stake")
        least = offered[name].bet_cents if name == "jackpot" else offered[name].limits.minimum_cents
        stakes[name] = least if amount is None else parse_amount(amount, f"the {name} bet")
        if name == "jackpot" and stakes[name] != least:
            raise InputError(f"the jackpot bet is always {display_amount(least)}")
    return {name: stakes[name] for name in offered if name in stakes}

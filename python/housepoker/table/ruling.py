"""A ruling on any hand, with no table: limits and balances are not asked about."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from os import PathLike

from housepoker._core import Card, Setting, evaluate
from housepoker.cards import Cards, format_cards, parse_cards
from housepoker.errors import CardError, InputError
from housepoker.families.pai_gow import settle as pai_gow
from housepoker.families.stud import settle as stud
from housepoker.games import side_bets
from housepoker.games.meter import MICROCENTS, Claim, pay_claims
from housepoker.games.names import pai_gow_hand_name, stud_hand_name
from housepoker.games.records import Json
from housepoker.games.results import WagerResult
from housepoker.money import Amount, display_amount, format_amount, parse_amount, to_decimal
from housepoker.rules import Jackpot, PaiGowRules, Rules, StudRules, load_rules
from housepoker.table.context import wager_limits


@dataclass(frozen=True, slots=True)
class RuledHand:
    label: str
    """``player`` or ``dealer``; in Pai Gow, followed by ``back`` or ``front``."""
    cards: tuple[Card, ...]
    name: str


@dataclass(frozen=True, slots=True)
class Ruling:
    game: str
    outcome: str
    """Of the main bet: one of `STUD_OUTCOMES` or `PAI_GOW_OUTCOMES`."""
    hands: tuple[RuledHand, ...]
    wagers: tuple[WagerResult, ...]

    @property
    def net_cents(self) -> int:
        return sum(result.net_cents for result in self.wagers)

    @property
    def net(self) -> Decimal:
        """All wagers together, in whole units."""
        return to_decimal(self.net_cents)

    @property
    def explanation(self) -> str:
        return " ".join(result.reason for result in self.wagers)

    def to_json(self) -> Json:
        return {
            "game": self.game,
            "net": format_amount(self.net_cents),
            "outcome": self.outcome,
            "explanation": self.explanation,
            "hands": {
                hand.label.replace(" ", "_"): {"cards": [*map(str, hand.cards)], "name": hand.name}
                for hand in self.hands
            },
            "wagers": [
                {
                    "wager": result.wager,
                    "outcome": result.outcome,
                    "stake": format_amount(result.stake_cents),
                    "net": format_amount(result.net_cents),
                    "commission": format_amount(result.commission_cents),
                    "line": result.line,
                    "reason": result.reason,
                }
                for result in self.wagers
            ],
        }


def settle(
    game: str | PathLike[str] | Rules,
    *,
    player: Cards,
    dealer: Cards,
    ante: Amount | None = None,
    fold: bool = False,
    discard: Cards | None = None,
    draw: Cards | None = None,
    front: Cards | None = None,
    banker: bool = False,
    side_bet: Amount | None = None,
    meter: Amount | None = None,
    bonus: Amount | None = None,
    fortune: Amount | None = None,
    insurance: Amount | None = None,
) -> Ruling:
    """Rule on one hand against the dealer's. Amounts are in whole units: ``ante="5.10"``.

    `player` is the hand as dealt; `discard` and `draw` are its exchange. Pai Gow without `front`
    is set by the house way. `side_bet` is the game's first side bet: the progressive, the bonus
    or the Fortune. `meter` is as it stands at the showdown, by default the seed.
    """
    rules = load_rules(game)
    stake = rules.minimum_cents if ante is None else parse_amount(ante, "the ante")
    sides = _side_stakes(
        rules, side_bet, {"bonus": bonus, "fortune": fortune, "insurance": insurance}
    )
    if meter is not None and "progressive" not in wager_limits(rules, 0):
        raise InputError(f"{rules.name} has no jackpot meter")
    count, joker = (5, False) if isinstance(rules, StudRules) else (7, True)
    mine = _read(player, "the player's cards", count, joker)
    theirs = _read(dealer, "the dealer's cards", count, joker)
    for card in mine:
        if card in theirs:
            raise CardError(f"{card} is in both the player's hand and the dealer's")

    if isinstance(rules, PaiGowRules):
        if fold or discard is not None or draw is not None:
            raise InputError(f"{rules.name} has no fold and no exchange: every hand is set")
        return _settle_pai_gow(rules, mine, theirs, stake, sides, front, banker)
    if banker or front is not None:
        raise InputError(f"{rules.name} has no front hand and no banker: those are Pai Gow's")
    held = _exchanged(rules, mine, theirs, discard, draw)
    value, dealer_value = evaluate(held), evaluate(theirs)
    outcome, results = stud.settle_box(
        rules, value, dealer_value, stake, raised=not fold, exchanged=held != mine
    )
    if rules.bonus and "bonus" in sides:
        results.append(side_bets.settle_bonus(rules.bonus, mine, sides["bonus"]))
    if rules.jackpot:
        cents = rules.jackpot.seed_cents
        cents = cents if meter is None else parse_amount(meter, "the meter", allow_zero=True)
        if "progressive" in sides:
            results.append(_progressive(rules.jackpot, mine, sides["progressive"], cents, fold))
    hands = (
        RuledHand("player", held, stud_hand_name(value)),
        RuledHand("dealer", theirs, stud_hand_name(dealer_value)),
    )
    return Ruling(rules.name, outcome, hands, tuple(results))


def _read(cards: Cards, what: str, count: int, joker: bool = False) -> tuple[Card, ...]:
    try:
        return parse_cards(cards, count=count, joker=joker)
    except CardError as error:
        raise CardError(f"{what}: {error}") from None


def _side_stakes(
    rules: Rules, first: Amount | None, named: dict[str, Amount | None]
) -> dict[str, int]:
    offered = [wager for wager in wager_limits(rules, 0) if wager != "ante"]
    if first is not None:
        if not offered:
            raise InputError(f"{rules.name} has no side bet")
        if named.get(offered[0]) is not None:
            raise InputError(f"the side bet of {rules.name} is the {offered[0]} bet: give it once")
        named = named | {offered[0]: first}
    stakes = {}
    for wager, amount in named.items():
        if amount is not None:
            if wager not in offered:
                raise InputError(f"{rules.name} has no {wager} bet")
            stakes[wager] = parse_amount(amount, f"the {wager} bet")
    return stakes


def _exchanged(
    rules: StudRules,
    mine: tuple[Card, ...],
    theirs: tuple[Card, ...],
    discard: Cards | None,
    draw: Cards | None,
) -> tuple[Card, ...]:
    if discard is None and draw is None:
        return mine
    if rules.exchange is None:
        raise InputError(f"{rules.name} has no exchange")
    if discard is None or draw is None:
        raise InputError("an exchange needs both the discard and the card drawn")
    (out,), (drawn,) = _read(discard, "the discard", 1), _read(draw, "the card drawn", 1)
    if out not in mine:
        raise CardError(f"the discard {out} is not in the hand {format_cards(mine)}")
    if drawn in mine + theirs:
        raise CardError(f"{drawn} cannot be drawn: it was already dealt")
    return tuple(drawn if card == out else card for card in mine)


def _progressive(
    jackpot: Jackpot, cards: tuple[Card, ...], stake: int, meter_cents: int, fold: bool
) -> WagerResult:
    if stake != jackpot.bet_cents:
        bet, given = display_amount(jackpot.bet_cents), display_amount(stake)
        raise InputError(f"the progressive bet must be exactly {bet}, not {given}")
    if fold and jackpot.fold_forfeits:
        return stud.progressive_result(jackpot, None, None)
    category = evaluate(cards).category
    prizes = pay_claims(jackpot, meter_cents * MICROCENTS, [Claim(category)])[1]
    return stud.progressive_result(jackpot, category, prizes[0] if prizes else None)


def _settle_pai_gow(
    rules: PaiGowRules,
    mine: tuple[Card, ...],
    theirs: tuple[Card, ...],
    stake: int,
    sides: dict[str, int],
    front: Cards | None,
    banker: bool,
) -> Ruling:
    if front is None:
        player = rules.way.set(mine)
    else:
        player = pai_gow.set_legally(rules, mine, _read(front, "the front", 2, joker=True))
    dealer = rules.way.set(theirs)
    if banker:
        if rules.dealer_face_up:
            raise InputError(f"{rules.name} has no player banking")
        if sides:
            raise InputError("a banker places no side bet")
        outcome, reason = pai_gow.judge(rules, dealer, player, dealer, ("the dealer", "the banker"))
        results = pai_gow.bank_results(rules, [(outcome, reason, stake)])
        outcome = pai_gow.OPPOSITE[outcome]
    else:
        outcome, reason = pai_gow.judge(rules, player, dealer, dealer, ("the player", "the dealer"))
        results = [pai_gow.wager_result(rules, outcome, reason, stake)]
    results += side_bets.settle_pai_gow_sides(rules, mine, sides)
    hands = (*_ruled("player", player), *_ruled("dealer", dealer))
    return Ruling(rules.name, outcome, hands, tuple(results))


def _ruled(who: str, setting: Setting) -> tuple[RuledHand, RuledHand]:
    return (
        RuledHand(f"{who} back", setting.back, pai_gow_hand_name(setting.back_value)),
        RuledHand(f"{who} front", setting.front, pai_gow_hand_name(setting.front_value)),
    )

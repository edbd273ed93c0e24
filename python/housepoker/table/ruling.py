"""A ruling on any hand, with no table: limits and balances are not asked about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from typing import Any

from housepoker.cards import Card, Cards, parse_cards
from housepoker.errors import CardError, InputError, InputTypeError
from housepoker.games import progressive
from housepoker.games.actions import Decision, Fold
from housepoker.games.family import Family, SideBets, family_of
from housepoker.games.meter import MICROCENTS, Fund, pay_claims, read_meter
from housepoker.games.moves import LegalMove, named_move
from housepoker.games.records import Json
from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Move, Round
from housepoker.games.settlement import settle_round
from housepoker.games.side_bets import SideBet
from housepoker.money import Amount, display_amount, format_amount, parse_amount, to_decimal
from housepoker.rules import Rules, load_rules
from housepoker.rules.sections import span
from housepoker.table.actions import action_from_json
from housepoker.table.engine.decisions import find_move, next_street, play_move, turn_of


@dataclass(frozen=True, slots=True)
class RuledHand:
    label: str
    """``player`` or ``dealer``; in a hand of several groups, followed by the group."""
    cards: tuple[Card, ...]
    name: str


@dataclass(frozen=True, slots=True)
class Ruling:
    game: str
    outcome: str
    """Of the main bet: as `analyze` names the game's outcomes."""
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
    dealer: Cards = (),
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
    board: Cards = (),
    moves: Iterable[Decision | str] = (),
    side_bets: SideBets = None,
) -> Ruling:
    """Rule on one hand against the dealer's. Amounts are in whole units: ``ante="5.10"``.

    `player` is the hand as dealt; `discard` and `draw` are its exchange, and `front` its setting.
    `moves` are any other decisions in order, as actions or by name; where none is given, the hand
    raises, or is set by the house way. `side_bets` are names with stakes, or names alone for the
    least stake, and `side_bet` is a stake on the game's first. `meter` is as it stands at the
    showdown, by default the seed.
    """
    rules = load_rules(game)
    family = family_of(rules)
    stake = rules.minimum_cents if ante is None else parse_amount(ante, "the ante")
    named = {"bonus": bonus, "fortune": fortune, "insurance": insurance}
    sides = _side_stakes(family, side_bet, named, side_bets)
    meter_cents = read_meter(rules, meter)
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputTypeError('moves are a list, such as ["fold"]')

    round_ = _dealt(family, player, dealer, board)
    if fold and Fold not in family.actions:
        raise InputError(f"{rules.name} has no fold")
    given = [*_decisions(family, discard, draw, front), *moves, *[Fold()] * bool(fold)]
    if draw is not None:
        count = len(given[0].picked) if isinstance(given[0], Decision) else 1
        _deal(round_, _read(family, draw, f"the card{'s' * (count > 1)} drawn", count))
    (hand,) = round_.hands
    hand.stakes_cents = {"bank" if banker else "ante": stake} | sides
    hand.stakes_cents |= {wager: antes * stake for wager, antes in family.matched.items()}
    round_.banker = hand.seat if banker else None
    _play(family, round_, hand, given)
    if banker and not family.bankable:
        raise InputError(f"{rules.name} has no player banking")
    if banker and sides:
        raise InputError("a banker places no side bet")
    ((_, outcome, results),) = settle_round(family, round_)
    if (bet := family.progressive) and bet.name in sides:
        # As at a table, the meter pays last.
        (own,) = (result for result in results if result.wager == bet.name)
        results.remove(own)
        results.append(_progressive(bet, own, meter_cents))
    hands = (
        *_ruled(family, "player", hand.cards, round_.board),
        *_ruled(family, "dealer", round_.dealer, round_.board),
    )
    return Ruling(rules.name, results[0].outcome if banker else outcome, hands, tuple(results))


def _read(family: Family[Any], cards: Cards, what: str, count: int | None) -> tuple[str, ...]:
    try:
        return tuple(map(str, parse_cards(cards, count=count, joker=family.layout.deck_size > 52)))
    except CardError as error:
        raise CardError(f"{what}: {error}") from None


def _dealt(family: Family[Any], player: Cards, dealer: Cards, board: Cards) -> Round:
    layout = family.layout
    mine = _read(family, player, "the player's cards", layout.hand_cards)
    theirs = _read(family, dealer, "the dealer's cards", layout.dealer_cards)
    for card in mine:
        if card in theirs:
            raise CardError(f"{card} is in both the player's hand and the dealer's")
    hand = Hand(1, 1, "player", "player", "", {}, mine, mine)
    round_ = Round(1, None, mine + theirs, family.arrange_dealer(theirs), [hand])
    round_.board = _read(family, board, "the board", layout.board_cards)
    _deal(round_, round_.board)
    return round_


def _deal(round_: Round, cards: tuple[str, ...]) -> None:
    for card in cards:
        if card in round_.deck:
            raise CardError(f"{card} cannot be drawn: it was already dealt")
    round_.deck += cards


def _side_stakes(
    family: Family[Any], first: Amount | None, named: dict[str, Amount | None], more: SideBets
) -> dict[str, int]:
    rules, offered = family.rules, family.side_wagers
    given = [(wager, amount) for wager, amount in named.items() if amount is not None]
    for wager, _ in given:
        if wager not in offered:
            raise InputError(f"{rules.name} has no {wager} bet")
    stakes = family.side_stakes(more, *given)
    if first is None:
        return stakes
    if not offered:
        raise InputError(f"{rules.name} has no side bet")
    if offered[0] in stakes:
        raise InputError(f"the side bet of {rules.name} is the {offered[0]} bet: give it once")
    return family.side_stakes([(offered[0], first)]) | stakes


def _decisions(
    family: Family[Any], discard: Cards | None, draw: Cards | None, front: Cards | None
) -> Iterator[Decision]:
    """The moves that pick cards, found by where the game's commands put those cards."""
    commands = {command.pick_group: command for command in family.layout.commands if command.pick}
    if (discard is not None or draw is not None) and None not in commands:
        raise InputError(f"{family.rules.name} has no exchange")
    if (discard is None) != (draw is None):
        raise InputError("an exchange needs both the discard and the card drawn")
    if front is not None and "front" not in commands:
        raise InputError(f"{family.rules.name} has no front hand")
    for group, cards in ((None, discard), ("front", front)):
        if cards is not None:
            command = commands[group]
            count = None if command.pick_least else command.pick
            picked = " ".join(_read(family, cards, f"the {group or 'discard'}", count))
            action = action_from_json({"type": command.type, str(command.pick_key): picked})
            assert isinstance(action, Decision)
            yield action


def _play(family: Family[Any], round_: Round, hand: Hand, given: list[Decision | str]) -> None:
    while hand.decision is None or next_street(family, round_):
        free = _free_move(family, round_, hand) if given == [Fold()] else None
        legal = free or _chosen_move(family, round_, hand, given.pop(0) if given else None)
        if legal.draws and len(round_.deck) == len(hand.dealt + round_.dealer + round_.board):
            raise InputError("an exchange needs both the discard and the card drawn")
        play_move(family, round_, hand, legal)
        if legal.cards != legal.action.picked:  # The house chose them, so it lays them out too.
            hand.cards = family.arrange_dealer(hand.dealt)
        round_.moves += (Move(hand.box, legal.decision, legal.cards),)
    if given:
        left = given[0].type if isinstance(given[0], Decision) else str(given[0])[:40]
        raise InputError(f"the hand is over, and has no {left} to make")


def _free_move(family: Family[Any], round_: Round, hand: Hand) -> LegalMove | None:
    """How a hand that is to fold gets past a street that has no fold."""
    legal_moves = list(family.moves(turn_of(family, round_, hand, ())))
    if any(legal.decision == Fold.type for legal in legal_moves):
        return None
    return next((legal for legal in legal_moves if not legal.cents), None)


def _chosen_move(
    family: Family[Any], round_: Round, hand: Hand, move: Decision | str | None
) -> LegalMove:
    if isinstance(move, Decision):
        return find_move(family, round_, hand, move)
    legal_moves = list(family.moves(turn_of(family, round_, hand, ())))
    return legal_moves[0] if move is None else named_move(legal_moves, str(move))


def _progressive(bet: SideBet, result: WagerResult, meter_cents: int) -> WagerResult:
    least, most = bet.limits.minimum_cents, bet.limits.maximum_cents
    if result.stake_cents not in bet.limits:
        due = f"exactly {display_amount(least)}" if least == most else span(bet.limits)
        given = display_amount(result.stake_cents)
        raise InputError(f"the {bet.name} bet must be {due}, not {given}")
    if not (claim := bet.claim(result.line)):
        return result
    assert bet.rules.meter
    _, (prize,) = pay_claims(bet.rules.meter, Fund(meter_cents * MICROCENTS), [claim])
    return progressive.paid(bet, result, [claim], prize)


def _ruled(
    family: Family[Any], who: str, cards: tuple[str, ...], board: tuple[str, ...]
) -> Iterator[RuledHand]:
    groups = family.layout.split(cards, arranged=True) if cards else []
    for group, part in groups:
        label = who if len(groups) == 1 else f"{who} {group.group}"
        yield RuledHand(label, parse_cards(part), family.name(part, board)[0])

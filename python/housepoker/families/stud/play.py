"""Dealing and playing a stud game."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from housepoker._core import evaluate, stud_raises
from housepoker.cards import format_cards
from housepoker.errors import CardError, InputError
from housepoker.families.stud import settle
from housepoker.families.stud.actions import Exchange
from housepoker.families.stud.best_play import rank_known
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fees
from housepoker.families.stud.rules import StudRules
from housepoker.games.actions import Decision, Fold, Raise
from housepoker.games.family import Family
from housepoker.games.knowledge import Knowledge
from housepoker.games.layout import FOLD, RAISE, Command, Group, Layout, PayLine, Rank, Spot
from housepoker.games.moves import LegalMove, Turn
from housepoker.games.names import POKER_RANKS, making_cards
from housepoker.games.results import Showdown, Verdict, WagerResult
from housepoker.rules.prices import odds
from housepoker.rules.sections import line_name

_EXCHANGE = Command(
    "exchange", "Exchange", ("E",), "Pay the fee, and swap one card.", pick=1, pick_key="card"
)
_HIGH_CARDS = (
    Rank("Ace-king", ("As", "Kd", "9c", "6h", "3s"), "The least that the dealer qualifies with"),
    Rank("No game", ("Ah", "Qc", "9d", "6s", "4h"), "No pair, and less than ace-king"),
)


class Stud(Family[StudRules]):
    actions = (Fold, Raise, Exchange)
    category = "Stud"
    paytable_wagers = ("raise",)
    showpieces = ("Th Jh Qh Kh Ah", "Ts Js Qs Ks As", "Qc Qd Ks Kh Kd")
    paytable_title = "Raise pays"

    def lay_out(self) -> Layout:
        most, exchange = self.rules.most_draws, _EXCHANGE
        if most > 1:
            how = f"Pay the fee, and swap 1 to {most} cards."
            exchange = replace(exchange, help=how, pick=most, pick_least=1)
        return Layout(
            hand_cards=5,
            dealer_cards=5,
            dealer_shows=1,
            draws=most,
            groups=(Group("hand", "Hand", 5),),
            spots=(
                Spot("ante", "Ante", True, ("ante",)),
                Spot("raise", "Raise", False, ("raise",)),
            ),
            commands=(FOLD, exchange, RAISE) if most else (FOLD, RAISE),
            motto="Dealer qualifies with ace-king or better",
            cloth="blue" if self.rules.seats > 1 else "green",
        )

    def paytable(self) -> list[PayLine]:
        return [
            PayLine(line, "Ace-king" if line == "high_card" else line_name(line), odds(price))
            for line, price in self.rules.paytable.items()
        ]

    def reserve_cents(self, ante_cents: int) -> int:
        if self.rules.exchange is None:
            return 0
        return exchange_fees(self.rules, ante_cents)[0] + RAISE_ANTES * ante_cents

    def play_cents(self, ante_cents: int) -> int:
        return RAISE_ANTES * ante_cents

    def moves(self, turn: Turn) -> Iterator[LegalMove]:
        raise_ = RAISE_ANTES * turn.ante_cents
        yield LegalMove(Raise(turn.box), "raise", wager="raise", cents=raise_)
        if not self.rules.forces_raise(turn.drawn):
            yield LegalMove(Fold(turn.box), "fold")
        fees = () if turn.earlier else exchange_fees(self.rules, turn.ante_cents)
        for count, fee in enumerate(fees, 1):
            for cards in turn.picks(count):
                yield LegalMove(
                    action := Exchange(" ".join(cards), turn.box),
                    "exchange",
                    action.picked,
                    wager="exchange",
                    cents=fee,
                    reserve_cents=raise_,
                    draws=count,
                    final=False,
                )

    def refusal(self, turn: Turn, action: Decision) -> InputError | None:
        if isinstance(action, Fold):
            return InputError("exchanging all five cards forces the raise")
        if (most := self.rules.most_draws) and len(action.picked) > most:
            cards = "one card" if most == 1 else f"{most} cards"
            return CardError(f"at most {cards} may be exchanged, not {len(action.picked)}")
        return None

    def prompt(self, types: Collection[str]) -> str:
        if "exchange" in types:
            cards = "a card" if self.rules.most_draws == 1 else "cards"
            return f"Fold, raise, or pick {cards} to exchange."
        if "fold" not in types:
            return "With five new cards, you must raise."
        return super().prompt(types)

    def basic(self, known: Knowledge) -> Decision:
        """The three rules for ace-king, and never an exchange."""
        if self.rules.forces_raise(len(known.discards)):
            return Raise()
        return Raise() if stud_raises("basic", known.cards, known.dealer[-1]) else Fold()

    def best(self, known: Knowledge) -> Iterator[Decision]:
        for move in rank_known(self.rules, known):
            if move.action == "exchange":
                yield Exchange(format_cards(move.discards))
            else:
                yield Raise() if move.action == "raise" else Fold()

    def name(self, cards: tuple[str, ...], board: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        value = evaluate(cards)
        return settle.hand_name(value), making_cards(value, 2 if settle.qualifies(value) else 1)

    def gloss(self, cards: tuple[str, ...], board: tuple[str, ...]) -> str | None:
        return settle.gloss(evaluate(cards))

    def kind(self, cards: tuple[str, ...], board: tuple[str, ...]) -> str:
        if (value := evaluate(cards)).category != "high_card":
            return super().kind(cards, board)
        return _HIGH_CARDS[not settle.qualifies(value)].name

    def ranks(self) -> tuple[Rank, ...]:
        return (*POKER_RANKS[:-1], *_HIGH_CARDS)

    def qualifies(self, dealer: tuple[str, ...], board: tuple[str, ...]) -> bool:
        return settle.qualifies(evaluate(dealer))

    def judge(self, showdown: Showdown) -> Verdict:
        if showdown.folded:
            return Verdict("fold", "A fold gives up the ante.")
        return settle.judge(evaluate(showdown.cards), evaluate(showdown.opponent), showdown.names)

    def pay(self, verdict: Verdict, stakes_cents: Mapping[str, int]) -> list[WagerResult]:
        return settle.pay(self.rules, verdict, stakes_cents)


PLAY = Stud

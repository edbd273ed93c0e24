"""Dealing and playing a stud game."""

from collections.abc import Collection, Iterator, Mapping

from housepoker._core import evaluate, stud_raises
from housepoker.families.stud import settle
from housepoker.families.stud.actions import Exchange
from housepoker.families.stud.best_play import rank_moves
from housepoker.families.stud.payouts import RAISE_ANTES, exchange_fee
from housepoker.families.stud.rules import StudRules
from housepoker.games.actions import Decision, Fold, Raise
from housepoker.games.family import Family
from housepoker.games.knowledge import Knowledge
from housepoker.games.layout import FOLD, RAISE, Command, Group, Layout, PayLine, Rank, Spot
from housepoker.games.moves import Option, Turn
from housepoker.games.names import POKER_RANKS, label, making_cards
from housepoker.games.results import Showdown, Verdict, WagerResult
from housepoker.rules.prices import odds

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
        return Layout(
            hand_cards=5,
            dealer_cards=5,
            dealer_shows=1,
            draws=1 if self.rules.exchange else 0,
            groups=(Group("hand", "Hand", 5),),
            spots=(
                Spot("ante", "Ante", True, ("ante",)),
                Spot("raise", "Raise", False, ("raise",)),
            ),
            commands=(FOLD, _EXCHANGE, RAISE) if self.rules.exchange else (FOLD, RAISE),
            motto="Dealer qualifies with ace-king or better",
            cloth="blue" if self.rules.seats > 1 else "green",
        )

    def paytable(self) -> list[PayLine]:
        return [
            PayLine(line, "Ace-king" if line == "high_card" else label(line), odds(price))
            for line, price in self.rules.paytable.items()
        ]

    def reserve_cents(self, ante_cents: int) -> int:
        if self.rules.exchange is None:
            return 0
        return exchange_fee(self.rules, ante_cents) + RAISE_ANTES * ante_cents

    def play_cents(self, ante_cents: int) -> int:
        return RAISE_ANTES * ante_cents

    def moves(self, turn: Turn) -> Iterator[Option]:
        raise_ = RAISE_ANTES * turn.ante_cents
        yield Option(Raise(turn.box), "raise", wager="raise", cents=raise_)
        yield Option(Fold(turn.box), "fold")
        if self.rules.exchange and not turn.earlier:
            fee = exchange_fee(self.rules, turn.ante_cents)
            for (card,) in turn.picks(1):
                yield Option(
                    Exchange(card, turn.box),
                    "exchange",
                    (card,),
                    wager="exchange",
                    cents=fee,
                    reserve_cents=raise_,
                    draws=1,
                    final=False,
                )

    def prompt(self, types: Collection[str]) -> str:
        if "exchange" in types:
            return "Fold, raise, or pick a card to exchange."
        return super().prompt(types)

    def basic(self, known: Knowledge) -> Decision:
        """The three rules for ace-king, and never an exchange."""
        return Raise() if stud_raises("basic", known.cards, known.dealer[-1]) else Fold()

    def best(self, known: Knowledge) -> Iterator[Decision]:
        seen = (*known.seen, known.discard) if known.discard else known.seen
        exchanged = known.discard is not None
        for move in rank_moves(
            self.rules, known.cards, known.dealer, seen, known.stake_cents, exchanged=exchanged
        ):
            if move.action == "exchange":
                yield Exchange(str(move.discard))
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

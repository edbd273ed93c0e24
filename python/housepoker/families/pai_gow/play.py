"""Dealing and playing Pai Gow."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from housepoker._core import Setting, back_names, evaluate
from housepoker.cards import Cards
from housepoker.errors import FoulError
from housepoker.families.pai_gow import settle
from housepoker.families.pai_gow.actions import SetHand, SetHouseWay
from housepoker.families.pai_gow.best_play import rank_settings
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.games.actions import Decision
from housepoker.games.family import Family
from housepoker.games.knowledge import Knowledge
from housepoker.games.layout import Command, Group, Layout, PayLine, Preview, Rank, Spot
from housepoker.games.moves import LegalMove, Turn
from housepoker.games.names import POKER_RANKS, hand_name, making_cards
from housepoker.games.results import Showdown, Verdict, WagerResult

_COMMANDS = (
    Command(
        "house_way",
        "House way",
        ("W",),
        "Set the cards as the dealer would.",
        for_you="The house way set your hand.",
    ),
    Command(
        "set_hand",
        "Set hand",
        ("S",),
        "Put these two cards in front.",
        main=True,
        pick=2,
        pick_key="front",
        pick_group="front",
    ),
)
_HOUSE_WAY = SetHouseWay()


class PaiGow(Family[PaiGowRules]):
    actions = (SetHand, SetHouseWay)
    phase = "setting"
    category = "Pai Gow"
    showpieces = (
        "9d Td Jd Qd Kd As Jk",
        "Ac Ad Ah As Jk Kc Kh",
        "8s 8h Jc Js Jh Qd Qs",
        "5c 6c 7c 8c 9c Ah Kh",
    )

    def __init__(self, rules: PaiGowRules) -> None:
        super().__init__(rules)
        self._way = rules.way  # A faulty house way fails here, not in the middle of a deal.

    def lay_out(self) -> Layout:
        return Layout(
            deck_size=53,
            hand_cards=7,
            dealer_cards=7,
            dealer_shows=7 if self.rules.dealer_face_up else 0,
            groups=(
                Group("back", "Back", 5, 2, "behind"),
                Group("front", "Front", 2, 0, "in front"),
            ),
            spots=(Spot("ante", "Bet", True, ("ante", "bank", "commission")),),
            commands=_COMMANDS,
            motto="  ·  ".join(f"{line.label}: {line.pays}" for line in self.paytable()),
            leave_key="Escape",
            cloth="violet" if self.rules.seats > 1 else "red",
        )

    def paytable(self) -> list[PayLine]:
        rate = self.rules.commission
        cut = f" less {float(rate * 100):g}%" if rate else ""
        return [
            PayLine("both_hands", "Both hands", f"1 to 1{cut}"),
            PayLine("one_hand", "One hand", "push"),
        ]

    def moves(self, turn: Turn) -> Iterator[LegalMove]:
        if not turn.picked:
            yield LegalMove(_HOUSE_WAY, "set", tuple(map(str, self._way.set(turn.cards).front)))
        if turn.picked == ():
            return
        penalty, fouls = settle.PENALTIES.get(self.rules.foul), []
        # With the picked cards first, their setting is the first.
        cards = tuple(dict.fromkeys(turn.picked + turn.cards)) if turn.picked else turn.cards
        for front, back in zip(turn.picks(2), back_names(cards, self.rules.ranking), strict=False):
            if back:
                action, named = _in_front(front)
                yield LegalMove(action, "set", front, label=f"{named} Back: {back}.")
            elif penalty:
                label = f"Foul. {penalty}"
                fouls.append(LegalMove(SetHand(front), "set", front, label=label, foul=True))
        yield from fouls

    def refusal(self, turn: Turn, action: Decision) -> FoulError:
        setting = settle.set_cards(self.rules, turn.cards, action.picked)
        return FoulError(f"foul: {settle.explain_foul(setting)}")

    def prompt(self, types: Collection[str]) -> str:
        return "Choose two cards for the front."

    def arrange(self, cards: tuple[str, ...], move: LegalMove) -> tuple[str, ...]:
        back = [card for card in cards if card not in move.cards]
        if self.rules.foul == "house-way" and Setting(move.cards, back, self.rules.ranking).foul:
            return self.arrange_dealer(cards)
        return (*move.cards, *back)

    def arrange_dealer(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        setting = self._way.set(cards)
        return tuple(map(str, setting.front + setting.back))

    def preview(self, cards: Cards, picked: Cards) -> Preview:
        return settle.preview(self.rules, cards, picked)

    def basic(self, known: Knowledge) -> Decision:
        return _HOUSE_WAY

    def best(self, known: Knowledge) -> Iterator[Decision]:
        for ranked in rank_settings(
            self.rules,
            known.cards,
            known.dealer,
            known.seen,
            known.stake_cents,
            banker=known.banker,
        ):
            yield SetHand(tuple(map(str, ranked.setting.front)))

    def stand_in(self, known: Knowledge) -> tuple[Decision]:
        return (_HOUSE_WAY,)

    def name(self, cards: tuple[str, ...], board: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        value = evaluate(cards, self.rules.ranking)
        more = settle.three_pairs(cards) if value.category == "two_pair" else None
        return more or (hand_name(value), making_cards(value))

    def kind(self, cards: tuple[str, ...], board: tuple[str, ...]) -> str:
        return "Three pairs" if settle.three_pairs(cards) else super().kind(cards, board)

    def ranks(self) -> list[Rank]:
        five_aces = Rank("Five aces", ("As", "Ah", "Ad", "Ac", "Jk"), "Four aces and the joker")
        wheel = "second highest" if self.rules.wheel == "second" else "lowest"
        notes = {"Straight": f"Five in a row; A-2-3-4-5 is the {wheel}"}
        return [five_aces, *(replace(r, note=notes.get(r.name, r.note)) for r in POKER_RANKS)]

    def judge(self, showdown: Showdown) -> Verdict:
        return settle.judge(self.rules, showdown)

    def loser(self, showdown: Showdown) -> tuple[str, ...]:
        """The hand that loses both in front and behind."""
        losers = {"win": showdown.opponent, "loss": showdown.cards}
        return losers.get(self.judge(showdown).outcome, ())

    def pay(self, verdict: Verdict, stakes_cents: Mapping[str, int]) -> list[WagerResult]:
        return [settle.pay(self.rules, verdict, stakes_cents["ante"])]

    @property
    def bankable(self) -> bool:
        return not self.rules.dealer_face_up

    def bank_commission(self, gains_cents: Sequence[int]) -> list[WagerResult]:
        return settle.bank_commission(self.rules, gains_cents)


@cache
def _in_front(front: tuple[str, ...]) -> tuple[SetHand, str]:
    return SetHand(front), f"Front: {hand_name(evaluate(front, 'pai-gow'))}."


PLAY = PaiGow

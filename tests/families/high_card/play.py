from housepoker.games.actions import Fold, Raise
from housepoker.games.family import Family
from housepoker.games.layout import FOLD, RAISE, Group, Layout, Spot
from housepoker.games.moves import LegalMove
from housepoker.games.names import rank_name
from housepoker.games.results import Verdict, WagerResult


def height(cards):
    return "23456789TJQKA".index(cards[0][0])


class HighCard(Family):
    actions = (Fold, Raise)

    def lay_out(self):
        return Layout(
            hand_cards=1,
            dealer_cards=1,
            groups=(Group("hand", "Card", 1),),
            spots=(
                Spot("ante", "Ante", placed=True, results=("ante",)),
                Spot("raise", "Raise", placed=False, results=("raise",)),
            ),
            commands=(FOLD, RAISE),
            motto="The higher card wins",
        )

    def moves(self, turn):
        yield LegalMove(Raise(turn.box), "raise", wager="raise", cents=turn.ante_cents)
        yield LegalMove(Fold(turn.box), "fold")

    def basic(self, known):
        return Raise() if height(known.cards) >= height(["6s"]) else Fold()

    def name(self, cards, board):
        return f"{rank_name(cards[0][0])} high", cards

    def judge(self, showdown):
        if showdown.folded:
            return Verdict("loss", "A fold gives up the ante.")
        lead = height(showdown.cards) - height(showdown.opponent)
        if lead > 0:
            outcome, reason = "win", "The player's card is higher."
        elif lead == 0 and self.rules.ties_push:
            outcome, reason = "push", "The cards are equal."
        else:
            outcome, reason = "loss", "The player's card is not higher."
        return Verdict(outcome, reason, comparisons=(("hand", outcome, reason),))

    def pay(self, verdict, stakes_cents):
        sign = {"win": 1, "push": 0, "loss": -1}[verdict.outcome]
        return [
            WagerResult(wager, verdict.outcome, cents, sign * cents, verdict.reason)
            for wager, cents in sorted(stakes_cents.items())
        ]


PLAY = HighCard

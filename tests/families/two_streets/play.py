from housepoker import evaluate
from housepoker.families.streets.actions import Check, Play
from housepoker.games.actions import Fold
from housepoker.games.family import Family
from housepoker.games.layout import FOLD, Command, Group, Layout, Spot
from housepoker.games.moves import LegalMove
from housepoker.games.names import making_cards, sentence, why_higher
from housepoker.games.results import Verdict, WagerResult


class TwoStreets(Family):
    actions = (Check, Play, Fold)

    def lay_out(self):
        return Layout(
            hand_cards=2,
            dealer_cards=2,
            board_cards=5,
            streets=(0, 3),
            groups=(Group("hand", "Hand", 2),),
            spots=(Spot("ante", "Ante", True, ("ante",)), Spot("play", "Play", False, ("play",))),
            commands=(
                FOLD,
                Command("check", "Check", ("K",), "See the flop without betting."),
                Command("play", "Play", ("R",), "Bet, and go to the showdown.", main=True),
            ),
            motto="The best five cards win",
        )

    def moves(self, turn):
        for antes in (1, 2) if turn.street else (3, 4):
            yield LegalMove(
                Play(antes, turn.box),
                f"play {antes}x",
                wager="play",
                cents=antes * turn.ante_cents,
                label=f"Play {antes}×",
            )
        yield (
            LegalMove(Fold(turn.box), "fold")
            if turn.street
            else LegalMove(Check(turn.box), "check")
        )

    def is_finished(self, decisions):
        return decisions[-1] != "check"

    def basic(self, known):
        return Play(1) if known.board else Check()

    def name(self, cards, board):
        value = evaluate(cards + board)
        return value.description, making_cards(value)

    def judge(self, showdown):
        if showdown.folded:
            return Verdict("loss", "A fold gives up the ante.")
        mine, theirs = (evaluate(cards + showdown.board) for cards in showdown[:2])
        if mine > theirs:
            outcome, reason = "win", sentence(why_higher("the player", mine, theirs, str))
        elif mine < theirs:
            outcome, reason = "loss", sentence(why_higher("the dealer", theirs, mine, str))
        else:
            outcome, reason = "push", "The hands are equal."
        return Verdict(outcome, reason, (("hand", outcome, reason),))

    def pay(self, verdict, stakes_cents):
        sign = {"win": 1, "push": 0, "loss": -1}[verdict.outcome]
        return [
            WagerResult(wager, verdict.outcome, cents, sign * cents, verdict.reason)
            for wager, cents in sorted(stakes_cents.items())
        ]


PLAY = TwoStreets

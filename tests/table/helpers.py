from housepoker.table import Bet, Deal, StackedDeck, Table, Transfer, stack

START = 1_000_000
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus")

# Stud hands that share no card.
ROYAL = "As Ks Qs Js Ts"
FLUSH = "Ah Jh 9h 6h 3h"
NO_GAME = "Qd Jd 8c 6c 2h"
PAIR = "7c 7d 5s 4s 2s"

# Pai Gow hands that share no card, strongest first in both front and back.
BEST = "As Ah Ks Kh Qs Qh 2c"
GOOD = "Js Jh Ts Th 8s 8h 2d"
FAIR = "7s 7h 6s 6h 4s 4h 2h"
POOR = "Kd Qc 9d 7c 5d 4c 3s"


def seated(game, *rounds, seats=(1,), balance=START, **options):
    """A table with these seats taken. Each round is its boxes' hands, and then the dealer's."""
    deck = StackedDeck(*(stack(*hands[:-1], dealer=hands[-1]) for hands in rounds))
    table = Table(game, **({"deck": deck} | options))
    for seat in seats:
        table.sit(seat, NAMES[seat - 1], balance_cents=balance)
    return table


def play(table, *actions, seat=1):
    return [event for action in actions for event in table.apply(seat, action)]


def bet(table, ante, seat=1, **sides):
    """Place the stakes, in whole units, and ask for the deal."""
    stakes = [Bet.of(amount, wager) for wager, amount in ({"ante": ante} | sides).items()]
    return play(table, *stakes, Deal(), seat=seat)


def net(table, seat=1):
    return table.balance_cents(seat) - START


def stakes(table, seat=1):
    (own,) = (view for view in table.view().seats if view.seat == seat)
    return {stake.wager: stake.cents for stake in own.stakes}


def transfers(events):
    return [(e.source, e.target, e.cents) for e in events if isinstance(e, Transfer)]

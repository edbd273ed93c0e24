import pytest

from housepoker.errors import CardError
from housepoker.rules import load_rules
from housepoker.table import (
    ActionError,
    Bet,
    Deal,
    Exchange,
    Fold,
    FundsError,
    Raise,
    SeatError,
    StackedDeck,
    TurnError,
    events_for,
    stack,
)
from tests.table.helpers import FLUSH, NO_GAME, PAIR, ROYAL, bet, net, play, seated

BROKEN_FLUSH = "Ah Jh 9h 6h 3c"


def buying(*hands, draws="2h 8d", balance=1_000_000):
    deck = StackedDeck(stack(*hands, dealer=PAIR, draws=draws))
    return seated("five-card-poker", deck=deck, balance=balance)


@pytest.mark.parametrize(
    ("game", "tier", "ante", "won"),
    [
        ("caribbean-stud", 0, 10, 2_010),
        ("caribbean-stud", 0, 100, 20_100),
        ("caribbean-poker", 1, 500, 25_000),
    ],
)
def test_a_royal_flush_and_the_cap(game, tier, ante, won):
    table = seated(game, (ROYAL, PAIR), tier=tier)
    bet(table, ante)
    play(table, Raise())
    assert net(table) == won * 100


def test_the_jackpot_lies_outside_the_cap():
    table = seated("caribbean-poker", (ROYAL, PAIR), tier=1)
    bet(table, 500, progressive=1)
    play(table, Raise())
    assert net(table) == 2_500_000 + 500_075 - 100


def test_the_dealer_shows_after_a_fold_and_announces():
    table = seated("caribbean-stud", ("Ac Kd 9c 4h 3d", NO_GAME))
    bet(table, 10)
    assert table.view(1).announcements == ("You have ace-king (then nine, four, three).",)
    play(table, Fold())
    view = table.view(1)
    assert view.round.dealer.cards == tuple(NO_GAME.split())
    assert view.announcements[1:] == (
        "The dealer has no game (queen high: no pair or ace-king), and does not qualify.",
        "You lose 10.00.",
    )


def test_a_seat_that_cannot_pay_the_raise_can_only_fold():
    table = seated("caribbean-stud", (ROYAL, PAIR), balance=2999)
    bet(table, 10)
    with pytest.raises(FundsError, match=r"20\.00 is needed for the raise"):
        play(table, Raise())
    assert table.hint(1) == Fold()
    with pytest.raises(ActionError, match="no exchange"):
        play(table, Exchange("As"))


def test_five_card_poker_needs_four_antes():
    with pytest.raises(FundsError, match=r"40\.00 is needed"):
        play(buying(FLUSH, balance=3900), Bet.of(10))
    table = buying(FLUSH, balance=4000)
    play(table, Bet.of(10))
    with pytest.raises(FundsError, match=r"41\.00 is needed"):
        play(table, Bet.of(1, "bonus"))


def test_an_exchange_costs_an_ante_once_and_the_bonus_ignores_it():
    table = buying(BROKEN_FLUSH)
    bet(table, 10, bonus=5)
    with pytest.raises(CardError, match="7c is not in the hand"):
        play(table, Exchange("7c"))
    play(table, Exchange("3♣"))
    assert table.view(1).hand.held.cards == ("Ah", "Jh", "9h", "6h", "2h")
    with pytest.raises(TurnError, match="cannot exchange now: raise or fold"):
        play(table, Exchange("2h"))
    play(table, Raise())
    assert net(table) == (110 - 10 - 5) * 100


def test_the_bonus_is_paid_on_a_fold_and_not_told_to_others():
    table = buying(FLUSH)
    bet(table, 10, bonus=5)
    events = play(table, Fold())
    assert net(table) == (500 - 10) * 100
    assert "flush" not in str([event.to_json() for event in events_for(events, None)])
    assert table.view().round.hands[0].net_cents == -1000


def test_two_boxes_are_played_in_order_and_paid_apart():
    table = buying(FLUSH, "Qd Jd 8c 6c 3d")
    play(table, Bet.of(20, box=5), Bet.of(10, box=2))
    with pytest.raises(SeatError, match="at most 2"):
        play(table, Bet.of(10, box=1))
    play(table, Deal())
    assert table.view(1).round.hands[1].held.cards == (None,) * 5
    with pytest.raises(TurnError, match="box 2 is the one in play"):
        play(table, Fold(box=5))
    play(table, Raise())
    assert table.view(1).hand.held.name == "no game"
    play(table, Fold(box=5))
    assert [hand.net_cents for hand in table.view(1).round.hands] == [11_000, -2000]


def test_an_exchange_is_refused_if_the_raise_could_not_follow():
    table = buying(FLUSH, ROYAL, balance=6500)
    play(table, Bet.of(10, box=1), Bet.of(10, box=2), Deal(), Raise())
    with pytest.raises(FundsError, match=r"30\.00 is needed for the exchange and the raise"):
        play(table, Exchange("As"))
    play(table, Raise())


def test_seats_share_the_five_boxes():
    table = seated(load_rules("five-card-poker", seats=3), seats=(1, 2))
    play(table, Bet.of(5, box=2))
    with pytest.raises(SeatError, match="box 2 is taken"):
        play(table, Bet.of(5, box=2), seat=2)
    with pytest.raises(SeatError, match="boxes 1 to 5"):
        play(table, Bet.of(5, box=6), seat=2)
    play(table, Bet.of(5), seat=2)
    assert table.view().seats[1].stakes[0].box == 1


def test_a_history_tells_what_a_player_knew_at_each_move():
    table = seated("five-card-poker", deck=StackedDeck(stack(NO_GAME, dealer=PAIR, draws="Ah")))
    bet(table, 10)
    play(table, Exchange("2h"), Fold())
    (first, bought, *_), (second, folded, move, _) = table.history[-1].decisions("ann")
    assert (" ".join(first.cards), first.dealer, first.discard) == (NO_GAME, ("2s",), None)
    assert (second.cards[-1], second.dealer, second.discard) == ("Ah", ("2s",), "2h")
    assert (bought, folded, move.absent) == (Exchange("2h", 1), Fold(1), False)
    assert table.history[-1].decisions("bob") == []

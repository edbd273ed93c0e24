import pytest

from housepoker.rules import load_rules
from housepoker.table import (
    Bet,
    Deal,
    Fold,
    Meter,
    Raise,
    RebetAndDeal,
    SeededDeck,
    StakeError,
    Table,
    TableError,
    Transfer,
)
from tests.table.helpers import FLUSH, NO_GAME, PAIR, ROYAL, START, bet, net, play, seated

MILLION = 1_000_000


def prizes(table):
    hands = table.history[-1].round.hands
    return [r.net_cents + 100 for hand in hands for r in hand.results if r.wager == "progressive"]


def test_a_fold_gives_the_bet_up_unless_the_rules_say_otherwise():
    kind = load_rules("caribbean-poker", jackpot={"fold_forfeits": False})
    for rules, prize in [("caribbean-poker", 0), (kind, 5000)]:
        table = seated(rules, (FLUSH, PAIR))
        bet(table, 10, progressive=1)
        play(table, Fold())
        assert prizes(table) == [prize]


def test_fractions_of_a_cent_add_up():
    table = seated(load_rules("caribbean-stud", jackpot={"contribution": "70.125%"}), deck=None)
    for _ in range(8):
        bet(table, 1, progressive=1)
        play(table, Fold())
    assert table.meter.microcents == (500_000 + 561) * MILLION
    assert table.house_cents == {"EUR": 1600 - 561}


def test_several_winners_in_one_round():
    hands = [
        "As Ks Qs Js Ts",
        "9c 8c 7c 6c 5c",
        "Ah Kh Qh Jh Th",
        "9d 8d 7d 6d 5d",
        "2s 2h 2d 2c 3s",
    ]
    meter = Meter((10_050_000 - 375) * MILLION)
    table = seated("caribbean-poker", (*hands, "Ac Kd 4h 4s 3d"), seats=range(1, 6), meter=meter)
    for seat in range(1, 6):
        bet(table, 1, seat, progressive=1)
    for seat in (5, 4, 3, 2, 1):
        play(table, Raise(), seat=seat)
    assert prizes(table) == [4_050_000, 1_000_000, 4_050_000, 900_000, 50_000]
    assert meter.cents == 500_000


def test_between_tables_the_order_of_settlement_decides():
    meter = Meter(2_000_000 * MILLION)
    first, second = (seated("caribbean-poker", (ROYAL, NO_GAME), meter=meter) for _ in range(2))
    bet(second, 1, progressive=1)
    bet(first, 1, progressive=1)
    play(first, Raise())
    play(second, Raise())
    assert (prizes(first), prizes(second)) == ([2_000_075], [500_075])


def test_another_currency_pays_sees_and_wins_at_the_rate():
    meter = Meter(1_000_000 * MILLION, "EUR", {"USD": "1.25"})
    table = seated("caribbean-stud", (ROYAL, NO_GAME), seats=(), meter=meter)
    table.sit(1, "ann", balance_cents=START, currency="USD")
    assert (table.view(1).meter.cents, table.view().meter.cents) == (1_250_000, 1_000_000)
    bet(table, 1, progressive=1)
    meter.set_rate("USD", "2")
    moved = [
        e for e in play(table, Raise()) if isinstance(e, Transfer) and e.wager == "progressive"
    ]
    assert [(e.source, e.target, e.cents, e.currency, e.rate) for e in moved] == [
        ("stakes:ann", "house", 100, "USD", "1.25"),
        ("house", "meter", 60, "EUR", "1.25"),
        ("house", "meter", 500_000, "EUR", None),
        ("meter", "house", 1_000_060, "EUR", "1.25"),
        ("house", "wallet:ann", 1_250_075, "USD", "1.25"),
    ]
    table.history[-1].verify()


def test_no_progressive_bet_without_a_rate():
    table = Table("caribbean-stud")
    table.sit(1, "ann", balance_cents=START, currency="GBP")
    with pytest.raises(StakeError, match="kept in EUR, and no rate is set for GBP"):
        bet(table, 1, progressive=1)


@pytest.mark.parametrize("rate", ["0", "-1", "nan", "1e999999", "1,08", None])
def test_a_bad_rate_is_refused(rate):
    with pytest.raises(TableError, match="a rate is a positive decimal"):
        Meter(0, "EUR").set_rate("USD", rate)


def test_discontinuing_a_jackpot():
    meter, successor = Meter(900_000 * MILLION), Meter(0, "EUR", {"USD": "1.25"})
    dealt = seated("caribbean-poker", (FLUSH, NO_GAME), (FLUSH, NO_GAME), meter=meter)
    betting = seated("caribbean-poker", deck=SeededDeck(1), meter=meter)
    bet(dealt, 10, progressive=1)
    play(betting, Bet.of(10), Bet.of(1, "progressive"))
    with pytest.raises(TableError, match="discontinue the jackpot before"):
        meter.move_to(successor)
    meter.discontinue("The jackpot closes today.")

    play(betting, Deal())
    assert net(betting) == -1000
    assert "The jackpot closes today." in betting.view(1).announcements
    with pytest.raises(TableError, match="still in play"):
        meter.move_to(successor, [dealt, betting])
    play(dealt, Raise())
    assert prizes(dealt) == [5000]
    with pytest.raises(StakeError, match="discontinued"):
        play(dealt, Bet.of(10), Bet.of(1, "progressive"))
    play(dealt, RebetAndDeal())
    assert dealt.view(1).hand.stakes_cents == {"ante": 1000}

    meter.move_to(successor, [dealt, betting])
    assert (meter.cents, successor.cents) == (0, (900_000 + 75 - 5000) * 4 // 5)

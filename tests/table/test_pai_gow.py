import pytest

from housepoker.errors import CardError, FoulError
from housepoker.rules import load_rules
from housepoker.table import (
    AcceptBank,
    Bet,
    DeclineBank,
    FundsError,
    Leave,
    SeatError,
    SeededDeck,
    SetHand,
    SetHouseWay,
    SitOut,
    TurnError,
    basic,
)
from tests.table.helpers import BEST, FAIR, GOOD, POOR, bet, net, play, seated, transfers

HAND = "Ah Qd As Jc 9d 5h 3c"


def finish(table):
    return [
        event for seat in table.waiting.seats for event in play(table, SetHouseWay(), seat=seat)
    ]


def test_a_foul_only_asks_again():
    table = seated("pai-gow", (HAND, GOOD))
    bet(table, 10)
    assert "the queen decides, over the jack" in table.preview(1, "Ah Qd").foul
    with pytest.raises(FoulError, match="the back must outrank the front"):
        play(table, SetHand("Ah Qd"))
    with pytest.raises(CardError, match="Js is not in the hand"):
        play(table, SetHand("Js Qd"))
    assert (table.phase, net(table)) == ("setting", -1000)
    assert SetHand("Ah Qd") not in table.legal_actions(1)
    named = table.preview(1, "Qd Jc")
    assert (named.back_name, named.foul) == ("pair of aces", None)
    assert set(table.hint(1, basic).front) == {"Qd", "Jc"}
    play(table, SetHand("Qd Jc"))
    assert table.view(1).round.hands[0].held.front == named.front


@pytest.mark.parametrize(("game", "shown"), [("pai-gow", 0), ("pai-gow-face-up", 7)])
def test_the_dealers_cards_before_the_players_set(game, shown):
    table = seated(game, (GOOD, BEST))
    bet(table, 10)
    assert sum(card is not None for card in table.view(1).round.dealer.cards) == shown


def test_envy_is_for_other_seats_hands_and_a_bet_of_five():
    quads = "3s 3h 3d 3c 9s 5h 2s"
    table = seated("pai-gow-banking", (quads, GOOD, FAIR, BEST), seats=(1, 2, 3))
    for seat, fortune in [(1, 5), (2, 5), (3, "4.99")]:
        bet(table, 10, seat, fortune=fortune)
    finish(table)
    sides = [[r.net_cents for r in hand.results[1:]] for hand in table.view().round.hands]
    assert sides == [[12_500], [-500, 500], [-499]]


def after_round_one(*hands, game="pai-gow-banking", wager=100):
    """Three seats have bet and been voided, so that seat 1 is next to bank."""
    table = seated(game, (BEST, GOOD, FAIR, POOR), hands, seats=(1, 2, 3))
    for seat in (1, 2, 3):
        bet(table, wager, seat)
    table.void()
    return table


@pytest.mark.parametrize(("basis", "commission"), [("net", 200), ("each_win", 500)])
def test_the_banker_wins_100_and_loses_60(basis, commission):
    rules = load_rules("pai-gow-banking", banker_commission=basis)
    table = after_round_one(GOOD, BEST, POOR, game=rules)
    assert table.waiting.seats == (2, 3)
    bet(table, 60, 2)
    play(table, SitOut(), seat=3)
    bank = table.view(1).bank
    assert (table.phase, bank.stake_cents, bank.cover_cents) == ("bank_offer", 10_000, 16_000)
    assert transfers(play(table, AcceptBank())) == [("wallet:ann", "cover:ann", 16_000)]
    assert transfers(finish(table)) == [
        ("house", "cover:ann", 10_000),
        ("stakes:bob", "wallet:bob", 6000),
        ("cover:ann", "wallet:bob", 6000),
        ("wallet:bob", "house", 300),
        ("cover:ann", "house", commission),
        ("cover:ann", "wallet:ann", 20_000 - commission),
    ]
    assert (net(table, 1), net(table, 2)) == (4000 - commission, 5700)


def test_the_banker_wins_copies_from_the_dealer():
    twin = "Ad Ac Kd Kc Qd Qc 2s"
    table = after_round_one(BEST, twin, wager=20)
    play(table, SitOut(), seat=2)
    play(table, SitOut(), seat=3)
    play(table, AcceptBank(), SetHouseWay())
    assert net(table) == 1900


def test_the_bank_goes_round_every_seat_taken_or_not():
    table = seated("pai-gow-banking", deck=SeededDeck(1), seats=(2, 5))
    offers = {}
    while table.round_number <= 20:
        seat = table.waiting.seats[0]
        if table.phase == "bank_offer":
            offers[table.round_number] = seat
            play(table, DeclineBank(), seat=seat)
        elif table.phase == "betting":
            bet(table, 5, seat)
        else:
            finish(table)
    assert offers == {4: 2, 10: 5, 14: 2, 20: 5}


def test_a_newcomer_banks_for_the_minimum():
    table = seated("pai-gow-banking", deck=SeededDeck(1), seats=(2,), tier=1)
    bet(table, 50, 2)
    finish(table)
    table.sit(1, "ann", balance_cents=7500)
    with pytest.raises(TurnError, match="your turn to bank: wait for the offer, or decline"):
        play(table, Bet.of(25))
    with pytest.raises(TurnError, match="once the other seats have bet"):
        play(table, AcceptBank())
    bet(table, 50, 2)
    assert table.view().bank.cover_cents == 7500
    with pytest.raises(TurnError, match="your turn to bank: accept or decline"):
        play(table, Bet.of(25))
    with pytest.raises(TurnError, match="not offered to you"):
        play(table, AcceptBank(), seat=2)
    table.set_balance(1, cents=7499)
    with pytest.raises(FundsError, match=r"must cover 75\.00"):
        play(table, AcceptBank())


def test_the_dealer_banks_if_the_seat_cannot_cover():
    table = after_round_one(BEST, GOOD, FAIR, POOR)
    table.set_balance(1, cents=29_999)
    bet(table, 100, 2)
    bet(table, 100, 3)
    assert "ann cannot cover the table, so the dealer banks." in table.view(2).announcements
    bet(table, 5, 1)
    assert (table.phase, table.view().round.banker) == ("setting", None)


@pytest.mark.parametrize("go", [lambda t: t.act_for(1), lambda t: t.apply(1, Leave())])
def test_the_round_goes_on_without_an_absent_banker(go):
    table = after_round_one(BEST, GOOD, POOR)
    bet(table, 5, 2)
    bet(table, 5, 3)
    go(table)
    assert (table.waiting.seats, table.view().round.banker) == ((2, 3), None)


def test_a_voided_banker_forfeits_the_stake_but_not_the_cover():
    table = after_round_one(BEST, GOOD, FAIR, POOR, wager=20)
    bet(table, 50, 2)
    bet(table, 50, 3)
    play(table, AcceptBank())
    table.void([1])
    assert [net(table, seat) for seat in (1, 2, 3)] == [-2000, 0, 0]
    table.history[-1].verify()


def test_players_who_bank_each_other_need_one_currency():
    with pytest.raises(SeatError, match="one currency, not EUR and USD"):
        seated("pai-gow-banking").sit(2, "bob", balance_cents=1, currency="eur")


def test_each_seat_is_told_of_the_hand_that_it_plays_against():
    table = seated("pai-gow-banking", *[(BEST, GOOD, FAIR)] * 2, seats=(1, 2))
    bet(table, 10, 1)
    bet(table, 10, 2)
    table.void()
    bet(table, 10, 2)
    play(table, AcceptBank(), SetHouseWay())
    assert table.view().round.announcements == ()
    play(table, SetHouseWay(), seat=2)
    banker = "The banker has two pair, kings and queens behind, and a pair of aces in front."
    dealer = "The dealer has two pair, sixes and fours behind, and a pair of sevens in front."
    assert table.view(1).round.announcements[1:] == (dealer, "You win 19.00.")
    assert table.view(2).round.announcements[1:] == (banker, "You lose 10.00.")
    assert table.view().round.announcements == (banker, dealer)

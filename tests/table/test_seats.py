import pytest

from housepoker.rules import load_rules
from housepoker.table import (
    Bet,
    ClearBets,
    Deal,
    Exchange,
    Fold,
    Leave,
    Raise,
    SeededDeck,
    SetHouseWay,
    SitOut,
    StackedDeck,
    TableError,
    TurnError,
    basic,
    events_for,
    stack,
)
from tests.table.helpers import (
    BEST,
    FAIR,
    FLUSH,
    GOOD,
    NO_GAME,
    PAIR,
    POOR,
    ROYAL,
    START,
    bet,
    net,
    play,
    seated,
    transfers,
)


@pytest.fixture
def table():
    return seated("caribbean-poker", (FLUSH, NO_GAME, PAIR), seats=(1, 2))


@pytest.fixture
def dealt(table):
    bet(table, 10, 1, progressive=1)
    bet(table, 10, 2)
    return table


def test_the_deal_waits_for_every_seat_and_times_only_a_delay(table):
    assert (table.waiting.seats, table.waiting.timed) == ((1, 2), False)
    turn, token = table.waiting.turn, table.token(2)
    bet(table, 10)
    assert (table.waiting.seats, table.waiting.timed) == ((2,), True)
    assert (table.waiting.turn, table.token(2)) == (turn, token)
    with pytest.raises(TurnError, match="final"):
        play(table, Bet.of(20))
    play(table, ClearBets())
    assert table.waiting.seats == (1, 2)
    bet(table, 10)
    play(table, Bet.of(5), seat=2)
    assert table.token(2) != token
    table.act_for(2)
    assert (table.phase, table.waiting.seats, net(table, 2)) == ("deciding", (1,), 0)
    with pytest.raises(TurnError, match="no hand"):
        play(table, Fold(), seat=2)


def test_when_all_sit_out_the_first_bet_is_dealt_at_once(table):
    play(table, SitOut())
    play(table, SitOut(), seat=2)
    assert (table.waiting.seats, table.round_number) == ((), 1)
    bet(table, 10, 2)
    assert table.phase == "deciding"


def test_a_seat_cannot_decide_twice(dealt):
    play(dealt, Raise())
    with pytest.raises(TurnError, match="no hand left"):
        play(dealt, Fold())
    with pytest.raises(TurnError, match="not waiting for seat 1"):
        dealt.act_for(1)


def test_a_player_who_leaves_in_a_round_is_still_paid(dealt):
    play(dealt, Leave())
    dealt.sit(3, "cat", balance_cents=START)
    assert [seat.status for seat in dealt.view().seats] == ["leaving", "playing", "out"]
    play(dealt, Fold(), seat=2)
    assert dealt.players == {2: "bob", 3: "cat"}
    assert dealt.history[-1].net_cents("ann") == (110 + 49) * 100
    assert [move.absent for move in dealt.history[-1].round.moves] == [True, False]


def test_a_folded_hand_is_not_shown_to_the_seats_next_player(dealt):
    play(dealt, Raise())
    play(dealt, Fold(), Leave(), seat=2)
    dealt.sit(2, "cat", balance_cents=START)
    assert dealt.view(2).round.hands[1].held.cards == (None,) * 5
    assert dealt.history[-1].seen_by("bob").hands[1].held.cards == tuple(NO_GAME.split())


def test_leaving_between_rounds_returns_the_chips(table):
    assert transfers(play(table, Bet.of(10), Leave()))[-1] == ("stakes:ann", "wallet:ann", 1000)
    assert table.free_seats == [1, 3, 4, 5]


def test_a_void_round_forfeits_only_the_offenders_stakes(dealt):
    play(dealt, Raise())
    dealt.void([2], "Seat 2 talked about its cards.")
    assert (net(dealt, 1), net(dealt, 2), dealt.meter.cents) == (0, -1000, 500_000)
    view = dealt.view(2)
    assert view.round.dealer.cards.count(None) == 4
    assert "Seat 2 talked about its cards." in view.announcements


def test_offenders_may_come_from_a_generator(dealt):
    dealt.void(seat for seat in dealt.players if seat == 2)
    assert (net(dealt, 1), net(dealt, 2)) == (0, -1000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda table: table.void(2), "a list of seats"),
        (lambda table: table.void("talk"), "a list of seats"),
        (lambda table: table.hint(1, "basic"), "a strategy is a function"),
        (lambda table: table.act_for(1, "basic"), "a strategy is a function"),
    ],
)
def test_a_hosts_mistake_in_a_round_changes_nothing(dealt, call, cause):
    before = dealt.save()
    with pytest.raises(TableError, match=cause):
        call(dealt)
    assert dealt.save() == before


def test_an_absent_seat_plays_by_the_strategy_that_is_passed_in():
    def draw_to_the_flush(rules, view):
        assert view.round.dealer.cards.count(None) == 4
        return Exchange("3c")  # Not legal a second time, so that basic then raises.

    deck = StackedDeck(stack("Ah Jh 9h 6h 3c", dealer=PAIR, draws="2h"))
    table = seated("five-card-poker", deck=deck)
    bet(table, 10)
    assert table.hint(1, basic) == Fold()
    table.act_for(1, draw_to_the_flush)
    assert net(table) == 10_000


def test_a_strategy_that_fails_halfway_changes_nothing():
    table = seated("five-card-poker", deck=SeededDeck(1))
    play(table, Bet.of(5, box=1), Bet.of(5, box=2), Deal())
    before = table.save()
    with pytest.raises(KeyError):
        table.act_for(1, lambda rules, view: {1: Raise()}[view.hand.box])
    assert table.save() == before


def test_rules_change_between_rounds_only(dealt):
    with pytest.raises(TurnError, match="stays under its rules"):
        dealt.change_rules("pai-gow-banking")
    dealt.void()
    play(dealt, Bet.of(1))
    dealt.change_rules("pai-gow-banking", tier=1)
    assert (net(dealt), dealt.meter, dealt.view(1).wagers[0].minimum_cents) == (0, None, 2500)
    assert dealt.history[-1].rules.name == "caribbean-poker"


@pytest.mark.parametrize(
    ("game", "decision", "one", "other"),
    [
        ("caribbean-poker", Raise(), (FLUSH, NO_GAME, PAIR), (FLUSH, ROYAL, "Kc Kd 8s 3d 2s")),
        ("pai-gow-banking", SetHouseWay(), (BEST, GOOD, POOR), (BEST, POOR, FAIR)),
    ],
)
def test_messages_before_the_showdown_do_not_depend_on_hidden_cards(game, decision, one, other):
    def messages(hands):
        table = seated(game, hands, seats=(1, 2))
        events = bet(table, 10, 1) + bet(table, 10, 2) + play(table, decision, seat=2)
        return events_for(events, 1), table.view(1), table.view(), table.hint(1)

    assert messages(one) == messages(other)


def test_a_progressive_result_does_not_tell_of_a_discard():
    jackpot = load_rules("caribbean-stud").to_dict()["jackpot"]
    deck = StackedDeck(stack(FLUSH, dealer=PAIR, draws="2c"))
    table = seated(load_rules("five-card-poker", jackpot=jackpot), deck=deck)
    bet(table, 10, progressive=1)
    events = play(table, Exchange("3h"), Raise())
    for seat, told in (1, True), (None, False):
        assert ("flush" in repr([events_for(events, seat), table.view(seat).round])) == told

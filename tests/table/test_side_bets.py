"""Side bets from rule files, dealt at a table."""

import json

import pytest

import housepoker as hp
from housepoker.table import (
    AcceptBank,
    Bet,
    Deal,
    Fold,
    Raise,
    RebetAndDeal,
    RoundHistory,
    SetHouseWay,
    StakeError,
    Table,
    WagerSettled,
    events_for,
)
from tests.bets import with_bet
from tests.table.helpers import (
    BEST,
    FAIR,
    FLUSH,
    NO_GAME,
    PAIR,
    POOR,
    ROYAL,
    bet,
    net,
    play,
    seated,
)

LINES = {
    "flush": {"hand": "flush", "pays": "7:2", "envy": 3},
    "big": {"hand": "flush", "rank": "A", "prize": 20},
    "pair": {"hand": "pair", "pays": "push"},
}


def results(table, seat=1, viewer=None):
    (hand,) = (hand for hand in table.view(viewer or seat).round.hands if hand.seat == seat)
    return {
        result.wager: (result.outcome, result.net_cents, result.line) for result in hand.results
    }


@pytest.mark.parametrize(
    ("cards", "stake", "result"),
    [
        (FLUSH, "5.01", ("win", 1753, "flush")),
        (FLUSH, 4, ("win", 1600, "big")),  # 20 in place of 4 is more than 14 on top of it
        (PAIR, 5, ("push", 0, "pair")),
        (NO_GAME, 5, ("loss", -500, None)),
    ],
)
def test_the_line_that_pays_most_at_this_stake_counts_after_a_fold(cards, stake, result):
    table = seated(with_bet("caribbean-stud", LINES), (cards, ROYAL))
    bet(table, 10, extra=stake)
    play(table, Fold())
    assert results(table)["extra"] == result
    assert net(table) == result[1] - 1000


def test_of_lines_that_pay_alike_the_first_counts():
    lines = {"red": {"same_colour": 5, "pays": 2}, "flush": {"hand": "flush", "pays": 2}}
    table = seated(with_bet("caribbean-stud", lines), (FLUSH, ROYAL))
    bet(table, 10, extra=1)
    play(table, Raise())
    assert results(table)["extra"] == ("win", 200, "red")


@pytest.mark.parametrize(
    ("forfeits", "moves", "own", "envy"),
    [
        (False, (Fold, Fold), 3500, 300),
        (True, (Raise, Raise), 3500, 300),
        (True, (Fold, Raise), -1000, None),
        (True, (Raise, Fold), 3500, None),
    ],
)
def test_folds_and_envy(forfeits, moves, own, envy):
    rules = with_bet("caribbean-poker", LINES, fold_forfeits=forfeits, envy_threshold=5)
    table = seated(rules, (FLUSH, PAIR, NO_GAME, ROYAL), seats=(1, 2, 3))
    for seat, stake in enumerate((10, 5, "4.99"), 1):
        bet(table, 10, seat, extra=stake)
    for seat, move in enumerate((*moves, Raise), 1):
        play(table, move(), seat=seat)
    assert results(table)["extra"][1] == own
    assert results(table, 2).get("envy") == (envy and ("win", envy, "flush"))
    assert "envy" not in results(table) | results(table, 3)


def test_a_player_does_not_envy_their_own_box():
    table = seated(with_bet("five-card-poker", LINES), (FLUSH, PAIR, ROYAL))
    play(table, Bet.of(5, box=1), Bet.of(5, box=2), Bet.of(5, "extra", 2), Deal(), Fold(), Fold())
    assert net(table) == -1000


def test_a_folded_hand_is_told_only_to_those_whom_it_pays():
    table = seated(
        with_bet("caribbean-poker", LINES), (FLUSH, PAIR, NO_GAME, ROYAL), seats=(1, 2, 3)
    )
    bet(table, 10, 1, extra=10)
    bet(table, 10, 2, extra=10)
    bet(table, 10, 3)
    events = play(table, Fold()) + play(table, Raise(), seat=2) + play(table, Raise(), seat=3)
    told = [e.result for e in events_for(events, 3) if isinstance(e, WagerSettled)]
    assert "flush" not in [result.line for result in told]
    assert results(table, 1, viewer=3).keys() == {"ante"}
    assert results(table, 2, viewer=3).keys() == {"ante", "raise", "extra"}
    assert "envy" in results(table, 2)


def test_nothing_in_play_depends_on_the_dealers_hidden_cards():
    rules = with_bet(
        "caribbean-stud", LINES | {"flush": {"hand": "flush", "pays": 9}}, cards="dealer"
    )
    seen = []
    for dealer in ("Ah Jh 9h 6h 3h", "Qd Jd 8c 6c 3h"):
        table = seated(rules, (PAIR, dealer))
        events = bet(table, 10, extra=5)
        seen.append((table.view(1).to_json(), [e.to_json() for e in events_for(events, 1)]))
    assert seen[0] == seen[1]


def test_the_player_is_judged_as_dealt_and_the_loser_as_played():
    lines = {"loser": {"cards": "loser", "hand": "flush", "pays": 9}}
    cards = {"player": "Ah Jh 9h 6h 3c", "dealer": ROYAL, "discard": "3c", "draw": "2h"}
    for line, expected in ((lines, 9), (LINES, -1)):
        ruling = hp.settle(with_bet("five-card-poker", line), **cards, side_bets={"extra": 1})
        assert ruling.wagers[-1].net_cents == expected * 100


def test_the_dealers_first_cards_are_those_dealt_first_and_a_banker_is_not_the_dealer():
    lines = {
        "first": {"cards": "dealer:2", "ranks": "K Q", "pays": 3},
        "front": {"cards": "dealer:front", "ranks": "K Q", "pays": 50},
    }
    table = seated(with_bet("pai-gow-banking", lines), *[(BEST, FAIR, POOR)] * 2, seats=(1, 2))
    bet(table, 10, 1)
    bet(table, 10, 2)
    table.void()
    bet(table, 10, 2, extra=1)
    play(table, AcceptBank(), SetHouseWay())
    play(table, SetHouseWay(), seat=2)
    assert results(table, 2)["extra"] == ("win", 300, "first")


def many_bets():
    bets = {
        f"bet_{n}": {"limits": [1, 5], "lines": {"it": {"suited": 5, "pays": n}}}
        for n in range(12, 0, -1)
    }
    return hp.load_rules("caribbean-stud", side_bets=bets)


def test_twelve_bets_with_the_same_line_are_paid_apart_and_repeated():
    rules = many_bets()
    table = seated(rules, (FLUSH, ROYAL), (PAIR, ROYAL))
    assert [wager.wager for wager in table.view(1).wagers] == [
        "ante",
        "progressive",
        *rules.side_bets,
    ]
    with pytest.raises(StakeError, match="needs an ante"):
        play(table, Bet.of(1, "bet_1"))
    bet(table, 1, **dict.fromkeys(rules.side_bets, 1))
    play(table, Fold())
    assert net(table) == 100 * (78 - 1)
    play(table, RebetAndDeal(), Fold())
    assert net(table) == 100 * (78 - 1 - 13)


def test_a_saved_table_and_its_history_keep_the_bets():
    table = seated(many_bets(), (FLUSH, ROYAL))
    bet(table, 1, bet_3=2, bet_12=1)
    restored = Table.restore(json.loads(json.dumps(table.save(), sort_keys=True)))
    play(restored, Fold())
    assert net(restored) == 100 * (6 + 12 - 1)
    (history,) = restored.history
    assert RoundHistory.from_json(json.dumps(history.to_json(), sort_keys=True)) == history


def test_the_view_has_the_spot_and_the_pay_table():
    view = seated(with_bet("caribbean-stud", LINES, title="Lucky 7's")).view(1)
    assert (view.layout.spots[-1].wager, view.layout.spots[-1].label) == ("extra", "Lucky 7's")
    assert view.wagers[-1].title == "Lucky 7's"
    assert [(line.label, line.pays) for line in view.wagers[-1].paytable] == [
        ("Flush", "7 to 2, envy 3"),
        ("Big", "20"),
        ("Pair", "push"),
    ]

"""Counting and simulating side bets that a user has written."""

import pytest

import housepoker as hp
from benches.timing import cold, seconds

BOTH = {"hand": "high_card", "dealer": {"hand": "high_card", "rank": "A"}}
MIXED = [{"holds": "straight_flush"}, {"holds": "three_of_a_kind"}, {"hand": "pair", "rank": "J-A"}]
SUITS = [{"suited": 4}, {"suited_run": 3}, {"holds": "three_of_a_kind"}]
LOSER = [{"cards": "loser", "hand": hand} for hand in ("three_of_a_kind", "straight", "flush")]
FLUSHES = {side: {"cards": [side, "board"], "hand": "flush"} for side in ("player", "dealer")}
# The game, and the conditions of each line.
BETS = {
    "seven cards": ("pai-gow", MIXED),
    "seven cards, short suits": ("pai-gow", SUITS),
    "seven cards, colours": ("pai-gow", [*SUITS, {"same_colour": 6}]),
    "seven cards and their first three": ("pai-gow", [*MIXED, {"cards": "player:3", "suited": 3}]),
    "the dealer's front": ("pai-gow", [{"cards": "dealer:front", "hand": "pair"}]),
    "both Pai Gow hands": ("pai-gow", [*MIXED, BOTH]),
    "both Pai Gow hands, short suits": ("pai-gow", [*SUITS, BOTH]),
    "both stud hands": ("caribbean-stud", [*MIXED, BOTH]),
    "the loser in stud": ("caribbean-stud", LOSER),
    "the loser in Pai Gow": ("pai-gow", LOSER),
    "two hands on one board": ("casino-holdem", [FLUSHES]),
}
DEALS = {"pai-gow": (53, 14), "caribbean-stud": (52, 10)}


def rules_of(name):

    game, conditions = BETS[name]
    lines = {f"line_{n}": line | {"pays": n} for n, line in enumerate(conditions, 1)}
    return game, {"mine": {"limits": [1, 25], "lines": lines}}


def counting(name):
    game, bets = rules_of(name)
    set_up = (
        f"import housepoker as hp; hp.analyze; rules = hp.load_rules({game!r}, side_bets={bets})"
    )
    return min(cold("hp.analyze(rules, wager='mine', threads=2)", set_up)[0] for _ in range(2))


@pytest.mark.parametrize("name", BETS)
def test_counting(report, name):
    one_hand = name.startswith(("seven", "the dealer"))
    report(f"count a bet on {name}", counting(name), "s", at_most=1 if one_hand else None)


@pytest.mark.parametrize("name", [name for name in BETS if name.startswith("both Pai Gow")])
def test_both_hands_against_the_main_bet(report, name):
    call, set_up = (
        "hp.analyze('pai-gow', wager='ante', threads=2)",
        "import housepoker as hp; hp.analyze",
    )
    main = min(cold(call, set_up)[0] for _ in range(2))
    report(f"time to count a bet on {name} / the main bet", counting(name) / main, at_most=1)


def test_repricing(report):
    game, bets = rules_of("both Pai Gow hands")
    hp.analyze(hp.load_rules(game, side_bets=bets), wager="mine")
    bets["mine"]["lines"]["line_1"]["pays"] = 100
    rules = hp.load_rules(game, side_bets=bets)
    report("reprice a bet", seconds(lambda: hp.analyze(rules, wager="mine")), "s")


@pytest.mark.parametrize("name", [name for name, (game, _) in BETS.items() if game in DEALS])
def test_simulating_against_dealing(report, deal_only, name):
    game, bets = rules_of(name)
    rules, rounds = hp.load_rules(game, side_bets=bets), 30_000_000
    hp.simulate(rules, 1, 1)
    ours = rounds / seconds(lambda: hp.simulate(rules, rounds, 1, threads=1, side_bets="mine"), 2)
    yardstick = deal_only(*DEALS[game])
    note = f"{ours / 1e6:,.1f} against {yardstick / 1e6:,.1f} million a second"
    report(f"simulate a bet on {name} / dealing alone", ours / yardstick, at_least=1.5, note=note)

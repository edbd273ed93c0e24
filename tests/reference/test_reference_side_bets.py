"""The matcher and the payouts, through `settle`, against the reference's reading of a bet."""

from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.games.family import family_of
from housepoker.money import to_decimal
from housepoker.rules import register_family
from tests.bets import random_bet
from tests.marks import slow

register_family("two-streets", "tests.families.two_streets")

STUD = ["player", "dealer", "upcard", "loser", "player:3", "dealer:2", ["player", "upcard"]]
STUD += [["player", "dealer:3"]]
PAI_GOW = ["player", "dealer", "dealer:front", "dealer:back", "loser", "player:4", "player:6"]
BOARD = [["player", "board"], ["player", "flop"], "player", "flop", "loser", ["dealer", "board:4"]]
GAMES = {
    "stud": ("caribbean-stud", {}, STUD),
    "pai-gow": ("pai-gow", {}, [*PAI_GOW, ["player:2", "dealer:3"], ["player:4", "dealer:front"]]),
    "options": ("pai-gow", {"wheel": "lowest", "joker_in_flush": "ace"}, PAI_GOW),
    "three-card": ("three-card-poker", {}, [["player", "dealer"], "player", "dealer", "loser"]),
    "board": ("tests/families/two_streets/two-streets.toml", {}, BOARD),
}


def rich_deal(random, layout):
    """Few ranks or few suits, so that rare hands are common."""
    start, suits = random.randrange(13), random.sample("cdhs", random.choice([1, 1, 2, 4]))
    ranks = ("A23456789TJQK" * 2)[start : start + random.choice([3, 5, 8, 13])]
    deck = [*reference.DECK, *["Jk"] * (layout.deck_size - 52)]
    likely = {card for card in deck if card[0] in ranks and card[1] in suits}
    likely |= {"Jk"} if random.random() < 0.5 else set()
    deck.sort(key=lambda card: random.random() + 0.95 * (card not in likely))
    sizes = {
        "player": layout.hand_cards,
        "dealer": layout.dealer_cards,
        "board": layout.board_cards,
    }
    hands = {}
    for name in random.sample([*sizes], 3):
        hands[name] = tuple(deck.pop(0) for _ in range(sizes[name]))
    return reference.Deal(**hands)


def completed(deal, layout, order, options):
    if layout.deck_size == 53:
        mine, theirs = (reference.house_way(hand, "classic", **options) for hand in deal[:2])
        outcome = reference.pai_gow_outcome(mine, theirs, **options)
        loser = {"win": deal.dealer, "loss": deal.player, "push": ()}[outcome]
        # Settings that differ only in suits are equal, and the two may choose differently.
        front = tuple(
            map(str, hp.house_way(deal.dealer, ranking=hp.Ranking("pai-gow", **options)).front)
        )
        assert reference.evaluate(front, pai_gow=True) == reference.evaluate(
            theirs.front, pai_gow=True
        )
        return deal._replace(front=front, loser=loser)
    worth = partial(reference.best_hand, ranking=order)
    low, high = sorted((hand + deal.board for hand in deal[:2]), key=worth)
    tie = worth(low) == worth(high)
    return deal._replace(upcards=deal.dealer[-1:], loser=() if tie else low)


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("bets", [2, slow(6), pytest.param(100, marks=pytest.mark.exhaustive)])
def test_random_bets_on_random_deals(kind, bets):
    game, options, sources = GAMES[kind]
    order = kind if kind.endswith("-card") else "five-card"
    random, fitted = Random(f"{kind} {bets}"), 0
    for _ in range(bets):
        written = random_bet(random, sources, joker=game == "pai-gow")
        rules = hp.load_rules(game, side_bets={"extra": written}, **options)
        bet, layout = family_of(rules).side_bet("extra"), family_of(rules).layout
        for _ in range(12):
            deal = completed(rich_deal(random, layout), layout, order, options)
            lines = reference.lines_that_fit(written, deal, order, game == "pai-gow", **options)
            mask = bet.matcher.held(*deal[:3], front=deal.front or None, loser=deal.loser)
            wrong = {*bet.names(mask)} ^ {*lines}
            assert not wrong, (
                deal,
                written["cards"],
                [(written["lines"][n], n in lines) for n in wrong],
            )
            stake = random.choice([1, 101, 2500])
            cards = {"player": deal.player, "dealer": deal.dealer, "board": deal.board}
            ruling = hp.settle(rules, **cards, side_bets={"extra": to_decimal(stake)})
            assert ruling.wagers[-1].net_cents == reference.settle_side_bet(written, lines, stake)
            fitted += len(lines)
    assert fitted > 12 * bets * 2


@pytest.mark.parametrize(
    ("cards", "conditions", "fits"),
    [
        ("As Ks Qs Js Ts 2d 3c", {"holds": "straight_flush"}, False),
        ("As Ks Qs Js Ts 9s 3c", {"holds": "straight_flush", "rank": "K"}, True),
        ("9h 8h Jk 6h 5h 2d 2c", {"holds": "straight_flush", "joker": False}, False),
        ("9h 8h 7h 6h 5h Jk 2c", {"holds": "straight_flush", "joker": False}, True),
        ("As Jk 5d 5c 9h 9s 2c", {"holds": "three_pairs", "rank": "A"}, True),
        ("Ah 2h 3h 9c 9d Ks Qs", {"suited_run": 3}, True),
        ("Ah 2h Kh 9c 9d 5s 7s", {"suited_run": 3}, False),
        ("Ah 2h Kh 9d 8d 5d Jk", {"same_colour": 7}, False),
        ("Jk Kh 2c 4d 7s 9s Tc", {"suited_ranks": "A K"}, True),
        ("As 2d 3c", {"ranking": "three-card", "hand": "straight", "rank": "3"}, True),
        ("As Ks Qs Js", {"hand": "high_card"}, True),
    ],
)
def test_the_reference_reads_the_conditions_as_the_manual_does(cards, conditions, fits):
    deal = reference.Deal(tuple(cards.split()))
    assert bool(reference.lines_that_fit({"lines": {"it": conditions}}, deal, pai_gow=True)) == fits


def test_three_cards_make_the_published_counts():
    made = Counter(
        reference.best_hand(h, "three-card")[::2] for h in combinations(reference.DECK, 3)
    )
    assert [made[key] for key in sorted(made)] == [16_440, 3_744, 1_096, 720, 52, 48]

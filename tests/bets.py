"""Side bets that several tests play, and random ones."""

from housepoker.rules import load_rules
from housepoker.rules.conditions import CATEGORIES

EXAMPLE = """\
extends = "pai-gow-ez"

[side_bets.example]
title = "An example"
limits = [1, 25]
cards = "player"

[side_bets.example.lines]
natural    = { holds = "straight_flush", joker = false, pays = 100, envy = 25 }
trips      = { holds = "three_of_a_kind", pays = "7:2" }
high_pair  = { hand = "pair", rank = "J-A", pays = "push" }
both_empty = { hand = "high_card", dealer = { hand = "high_card", rank = "A" }, pays = 40 }
"""
FACES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


def with_bet(game, lines, name="extra", rules=None, **keys):
    bet = {"limits": ["0.01", 100], "lines": lines, **keys}
    return load_rules(game, side_bets={name: bet}, **(rules or {}))


def random_bet(random, sources, *, joker):
    """Lines of one to three conditions, on any of these cards."""

    def some(choices):
        picked = random.sample(choices, random.choice([1, 1, 2, 4]))
        return picked[0] if len(picked) == 1 else picked

    def named():
        return " ".join(random.choices(FACES[9:] + FACES[:2], k=random.choice([1, 2, 2, 3])))

    def pattern():
        low, high = sorted(random.choices(range(13), k=2))
        choices = {
            "hand": some(CATEGORIES),
            "holds": some((*CATEGORIES, "three_pairs")),
            "rank": f"{FACES[low]}-{random.choice([FACES[high], 'A'])}",
            "ranks": [named() for _ in range(random.randint(1, 3))],
            "suited_ranks": " ".join(dict.fromkeys(named().split())),
            "suited": random.randint(2, 7),
            "suited_run": random.randint(2, 7),
            "same_colour": random.randint(2, 7),
        } | ({"joker": random.random() < 0.4} if joker else {})
        keys = random.choices([*choices, "hand", "holds", "rank"], k=random.choice([1, 2, 2, 3]))
        return {key: choices[key] for key in keys}

    def conditions():
        found = pattern()
        if random.random() < 0.5:
            found["cards"] = random.choice(sources)
        if random.random() < 0.3:
            found["ranking"] = random.choice(["three-card", "four-card", "five-card"])
        if "holds" in found and "three_pairs" not in found["holds"] and random.random() < 0.4:
            found |= {"cards": sources[0], "beside": pattern()}
        return found

    def line():
        found = conditions()
        found |= {hand: conditions() for hand in ("player", "dealer") if random.random() < 0.1}
        price = random.choice(["push", 1, 7, 40, "3:2", "1:3"])
        return found | ({"prize": 12} if random.random() < 0.15 else {"pays": price})

    lines = {f"line_{number}": line() for number in range(24)}
    return {"limits": ["0.01", 100], "cards": random.choice(sources), "lines": lines}

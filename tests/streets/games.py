"""Games of streets, made up at random from a seed."""

import random

from housepoker.rules import rules_from_dict

RANKS = ("four", "seven", "nine", "jack", "king", "ace")
PRICES = (1, 2, 3, 10, "3:2", "6:5", "push")
CATEGORIES = {
    "three-card": ("pair", "flush", "straight", "three_of_a_kind", "straight_flush"),
    "four-card": ("pair", "two_pair", "straight", "flush", "three_of_a_kind", "four_of_a_kind"),
    "five-card": ("pair", "two_pair", "straight", "flush", "full_house", "straight_flush"),
}
# The ranking, and the cards of the player, the dealer and the board.
SMALL = (
    ("three-card", 3, 3, 0),
    ("three-card", 2, 2, 1),
    ("three-card", 1, 2, 2),
    ("three-card", 2, 0, 2),
    ("four-card", 2, 2, 2),
    ("four-card", 3, 0, 1),
    ("five-card", 2, 2, 3),
    ("five-card", 3, 0, 2),
)
LARGE = (("four-card", 5, 6, 0), ("five-card", 2, 2, 5), ("five-card", 3, 2, 4))


def random_file(seed, shapes=SMALL + LARGE):
    """The dictionary of a rule file."""
    rng = random.Random(seed)
    ranking, player, dealer, board = shapes[seed % len(shapes)]

    def level():
        rank = rng.choice(RANKS)
        return rng.choice([f"pair of {rank}s", f"{rank} high", "pair", "ace-jack high"])

    def table():
        lines = [*rng.sample(CATEGORIES[ranking], 3), f"pair_of_{rng.choice(RANKS)}s"]
        lines[-1] = lines[-1] if dealer else "pair_of_kings"
        return {line: rng.choice(PRICES) for line in lines}

    game = {"format": 2, "family": "streets", "name": f"random-{seed}", "title": "Random"}
    game |= {"limits": [1, 100], "seats": 3, "ranking": ranking, "paytable": table()}
    game |= {"player_cards": player, "dealer_cards": dealer, "board_cards": board}
    if dealer:
        game |= {"dealer_up": rng.choice([0, 0, 1]), "qualifier": rng.choice([False, level()])}
        game["ties"] = rng.choice(["push", "player", "dealer"])
    else:
        game |= {
            "wins_with": "pair of jacks",
            "pushes_with": rng.choice([False, "pair", "ace high"]),
        }
    game["ante_bonus"] = rng.choice([{}, table()])
    game["max_payout"] = rng.choice([False, False, 9])

    def wager(**given):
        options = {
            "win": PRICES,
            "tie": ("lose", 1),
            "loss": ("push",),
            "paytable": [table()],
            "bonus": [table()],
            "unqualified": ("win", "push", "lose", 2) if game.get("qualifier") else ("compare",),
        }
        chosen = {key: rng.choice(values) for key, values in options.items() if rng.random() < 0.3}
        return chosen | given

    game["wagers"] = {"ante": wager(paytable=True), "blind": wager(antes=rng.choice([1, 2]))}
    game["streets"] = {}
    for number, showing in enumerate(sorted(rng.sample(range(board + 1), min(board + 1, 3)))):
        name = rng.choice(["play", f"bet_{number}"])
        street = {"board": showing, "wager": name, "bet": rng.sample([1, 2, 3], rng.choice([1, 2]))}
        street |= {rng.choice(["fold", "check"]): True, "basic": rng.choice([False, level()])}
        street["ends_betting"] = "check" in street and rng.random() < 0.5
        street["bet_with"] = rng.choice([{}, {level().replace(" ", "_").replace("-", "_"): [5]}])
        if number == 0 and rng.random() < 0.3:
            street["take_back"] = "blind"
        game["wagers"][name], game["streets"][f"street_{number}"] = wager(), street
    return game


def random_game(seed, shapes=SMALL + LARGE):
    return rules_from_dict(random_file(seed, shapes))

"""Two families from outside the package, to prove that it knows no game."""

from pathlib import Path

from housepoker.rules import load_rules, register_family

register_family("high-card", "tests.families.high_card")
register_family("two-streets", "tests.families.two_streets")

HIGH_CARD_FILE = Path(__file__).parent / "high_card" / "high-card.toml"
TWO_STREETS_FILE = Path(__file__).parent / "two_streets" / "two-streets.toml"
HIGH_CARD = load_rules(HIGH_CARD_FILE)
TWO_STREETS = load_rules(TWO_STREETS_FILE)

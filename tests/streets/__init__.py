from pathlib import Path

CARIBBEAN = Path(__file__).with_name("caribbean.toml")
NAMES = (
    "three-card-poker",
    "let-it-ride",
    "mississippi-stud",
    "casino-holdem",
    "ultimate-texas-holdem",
    "four-card-poker",
    "crazy-4-poker",
)

"""Records the samples: `python -m tests.released.record [TOPIC...]`, from the project's root.

Run it with the *released* package installed, and only to add cases. To allow a corrected result,
list it in `corrections.py` instead.
"""

import sys
from importlib import import_module

import housepoker
from tests.released.samples import store

RELEASE = "0.1.0"
TOPICS = ("names", "commands", "routes", "rules", "simulations", "strategies", "tables", "rulings")

if __name__ == "__main__":
    if housepoker.__version__ != RELEASE:
        sys.exit(f"samples are recorded from {RELEASE}, not {housepoker.__version__}")
    for topic in sys.argv[1:] or TOPICS:
        store(topic, import_module(f"tests.released.test_{topic}").record())

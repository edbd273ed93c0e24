"""Writes the presets' strategies again: ``python -m tests.strategy.shipped [PRESET ...]``."""

import sys
import time

import housepoker as hp
from housepoker.analysis.strategy.file import SHIPPED
from housepoker.rules.registry import find_part


def distinct_presets():
    """Of presets that are played alike, the one that has a file, or else the first."""
    found = {}
    for name in sorted(hp.preset_names(), key=lambda name: not (SHIPPED / f"{name}.toml").exists()):
        rules = hp.load_rules(name)
        if guide := find_part(rules.family, "guide"):
            found.setdefault((rules.family, guide.terms(rules)), name)
    return list(found.values())


if __name__ == "__main__":
    for name in sys.argv[1:] or distinct_presets():
        start, found = time.process_time(), hp.strategy(name)
        seconds = time.process_time() - start
        print(f"{found!r}, best play {found.best_house_edge:.4%}, {seconds:.1f} s", flush=True)
        if found.file:
            (SHIPPED / f"{name}.toml").write_text(found.file.to_toml(), "utf-8")

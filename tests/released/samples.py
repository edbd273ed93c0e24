"""Samples of what release 0.1.0 did, and their comparison with what the package does now.

Expected values here come from the package itself, as released: they show that nothing changed,
not that it is right. A mapping may gain keys; all else must be equal, but for `corrections.py`.
"""

import json
import lzma
import math
import re
from functools import cache
from pathlib import Path

from tests.released.corrections import CORRECTED, EXPANDED, REWORDED

STORED = Path(__file__).with_name("stored")
MISSING = "<missing>"


@cache
def load(topic):
    return json.loads(lzma.decompress((STORED / f"{topic}.json.xz").read_bytes()))


def store(topic, sample):
    text = json.dumps(sample, separators=(",", ":"))
    (STORED / f"{topic}.json.xz").write_bytes(lzma.compress(text.encode(), preset=9))


def differences(released, now, place):
    """Each place where `now` does not keep what was `released`, with both values."""
    if isinstance(now, list) and isinstance(released, list) and len(now) > len(released):
        now = [item for item in now if not isinstance(item, str) or _shortened(item)]
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from differences(value, now.get(key, MISSING), f"{place}/{key}")
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif not _same(released, now) and not _corrected(place):
        yield place, released, now


def _same(released, now):
    if type(released) is not type(now):
        return False
    if isinstance(released, float):
        # Sums of floats may be taken in another order.
        return math.isclose(released, now, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(released, str) and released != now:
        for pattern, replacement, _ in REWORDED:
            released = re.sub(pattern, replacement, released)
        return released in (now, _shortened(now))
    return released == now


def _shortened(text):
    for pattern, replacement, _ in EXPANDED:
        text = re.sub(pattern, replacement, text)
    return text


def _corrected(place):
    patterns = (".*".join(map(re.escape, pattern.split("*"))) for pattern, _ in CORRECTED)
    return any(re.fullmatch(f"{pattern}(/.*)?", place) for pattern in patterns)


def assert_kept(released, now, place):
    __tracebackhide__ = True
    found = list(differences(released, json.loads(json.dumps(now)), place))
    if found:
        shown = "\n".join(_show(*difference) for difference in found[:5])
        raise AssertionError(f"{len(found)} differences from the release, first:\n{shown}")


def _show(place, released, now):
    released, now = json.dumps(released), json.dumps(now)
    same = next((i for i, (a, b) in enumerate(zip(released, now, strict=False)) if a != b), 0)
    start = max(same - 150, 0)
    return f"{place}\n  released: {released[start:][:400]}\n  now:      {now[start:][:400]}"

"""The time to start, beside importing NumPy."""

import sys

import pytest

from benches.timing import HOUSEPOKER, run, seconds

COMMANDS = {
    "import housepoker": ([sys.executable, "-c", "import housepoker"], 1),
    "housepoker eval": ([HOUSEPOKER, "eval", "As Ks Qs Js Ts"], 1.5),
    "housepoker --help": ([HOUSEPOKER, "--help"], 1.5),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_against_importing_numpy(report, name):
    command, target = COMMANDS[name]
    pair = (lambda: run(*command), lambda: run(sys.executable, "-c", "import numpy"))
    turns = [[seconds(job) for job in pair] for _ in range(15)]
    ours, numpy = map(min, zip(*turns, strict=True))
    note = f"{ours * 1e3:.0f} against {numpy * 1e3:.0f} ms"
    report(f"time of {name} / import numpy", ours / numpy, at_most=target, note=note)

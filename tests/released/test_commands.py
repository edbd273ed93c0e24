"""Released commands keep their flags, and the keys and values of what `--json` prints."""

import contextlib
import io
import json
import re
import shlex

import pytest

from housepoker.cli import main
from tests.released.samples import assert_kept, load

STUD = '--player "Ah Jh 9h 6h 3h" --dealer "As Qd Jc 9d 7s"'
PAI_GOW = '--player "As Ad Kc Kd 9s 9h 2c" --dealer "Qs Jh 9c 7d 5s 4h 2d"'
QUICK = [
    'eval "As Ks Qs Js Ts"',
    'eval "Jk 2c 3d 4h 5s" --ranking pai-gow',
    'eval "As Ad Kc Kd 9s 9h 2c"',
    'advise caribbean-stud "As Kd Qh 9c 5s" --up 5d',
    'advise caribbean-stud "2s 2d Qh 9c 5s" --up Ad --seen "Ah Kh" --ante 100',
    'advise five-card-poker "As Ks Qs 9s 5d" --up 5h',
    'advise five-card-poker "As Ks Qs 9s 5d" --up 5h --discarded 2c',
    'advise pai-gow "9s 9h 4d 4c Ks 7h 2d"',
    'advise pai-gow-banking "Jk 9h 4d 4c Ks 7h 2d" --banker',
    'advise pai-gow-face-up "9s 9h 4d 4c Ks 7h 2d" --dealer "Qs Qh 9c 7d 5s 4h 3d"',
    "rules list",
    "rules show caribbean-stud",
    "rules show five-card-poker",
    "rules show pai-gow-face-up",
    "rules show foxwoods",
    "rules check pai-gow",
    "rules check classic",
    f"settle caribbean-stud {STUD} --ante 10 --side-bet 1 --meter 6000",
    f"settle five-card-poker {STUD} --discard 3h --draw Ac --bonus 2",
    f"settle pai-gow {PAI_GOW} --ante 7 --fortune 5 --insurance 1 --front '9s 9h'",
    f"settle pai-gow-banking {PAI_GOW} --banker",
    "simulate caribbean-stud --rounds 1e4 --seed 1 --strategy basic --side-bet jackpot",
    "simulate pai-gow-banking --rounds 1e4 --seed 1 --side-bet fortune=5 --seats 3",
    "analyze caribbean-stud",
    "analyze five-card-poker --side-bet 5",
    "analyze pai-gow --side-bet 5 --other-seats 2",
    "bankroll caribbean-stud --ante 5 --bankroll 100 --rounds 50",
    "sweep pai-gow commission 0,5% --rounds 1e4 --seed 1",
]
LONG = [
    "analyze caribbean-poker --ante 100 --meter 200000 --chart",
    "analyze pai-gow-ez --strategy optimal",
    "analyze pai-gow-banking --banker",
    "analyze pai-gow-face-up --strategy house-way",
    "bankroll pai-gow --ante 25 --bankroll 200 --hours 4",
    "sweep caribbean-stud max_payout 2000,off --ante 100",
    "way audit classic",
    "way compare classic foxwoods",
]
VARYING = {"seconds", "rounds_per_second", "version", "simd", "threads"}


def run(arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, pytest.raises(SystemExit) as stop:
        main(arguments)
    assert not stop.value.code, arguments
    return out.getvalue()


def interface(*command):
    """The flags (and whether each takes a value) and the subcommands that `--help` lists."""
    usage, _, commands = run([*command, "--help"]).partition("\nCommands:\n")
    options = re.findall(r"^  (-\S+(?: \S+)*)", usage.partition("\nOptions:\n")[2], re.M)
    flags = {
        flag: not option.split()[-1].startswith("-")
        for option in options
        for flag in re.findall(r"(?<!\S)--?[a-z][\w-]*", option)
    }
    return flags | {
        name: interface(*command, name) for name in re.findall(r"^  (\w\S*)", commands, re.M)
    }


def steady(document):
    """`document` with the keys, but not the values, of what differs between runs."""
    if isinstance(document, dict):
        return {key: None if key in VARYING else steady(value) for key, value in document.items()}
    return [*map(steady, document)] if isinstance(document, list) else document


def printed(command):
    document = steady(json.loads(run([*shlex.split(command), "--json"])))
    if command == "rules list":
        return by_name(document)
    return document


def by_name(listing):
    """Lists of presets and house ways may grow."""
    if isinstance(listing, dict):
        return {key: by_name(value) for key, value in listing.items()}
    return {entry["name"]: entry for entry in listing}


def record():
    return {"flags": interface()} | {command: printed(command) for command in QUICK + LONG}


def test_commands_and_flags_are_kept():
    assert_kept(load("commands")["flags"], interface(), "commands/flags")


@pytest.mark.parametrize(
    "command", [*QUICK, *(pytest.param(one, marks=pytest.mark.exhaustive) for one in LONG)]
)
def test_json_is_kept(command):
    assert_kept(load("commands")[command], printed(command), f"commands/{command}")

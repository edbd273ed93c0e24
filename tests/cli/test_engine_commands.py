import json
import os
import pty
import re
import signal
import subprocess
import sys
from math import comb
from pathlib import Path

import pytest

import housepoker as hp

COMMAND = [sys.executable, "-m", "housepoker"]
HAND = "9s 9h 4d 4c Ks 7h 2d"


def test_eval(cli):
    assert cli("eval", "Jk 2c 3d 4h 5s", "--ranking", "pai-gow", "--json").json == {
        "category": "straight",
        "strength": 0x4E5432,
        "description": "straight, ace to five",
        "cards": ["Jk", "5s", "4h", "3d", "2c"],
        "joker": "As",
    }
    text = cli("eval", "Jk 2c 3d 4h 5s Td", "--ranking", "pai-gow", "--wheel", "lowest").out
    assert text.split("\n")[:4] == [
        "Straight, two to six",
        "Cards     Jk 5♠ 4♥ 3♦ 2♣",
        "Joker as  6♠",
        "Unused    10♦",
    ]


def test_eval_takes_cards_without_quotes(cli):
    assert cli("eval", "As", "Ks", "Qs Js", "Ts", "--json").json["category"] == "royal_flush"


@pytest.mark.parametrize("columns", [30, 40, 50, 60, 76])
def test_a_narrow_terminal_loses_and_breaks_nothing(cli, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    for arguments, wholes in [
        (["advise", "pai-gow", "Ts Th Td Tc Ks Kh Kd"], ["K♠ K♥", "10♠ 10♥ 10♦ 10♣ K♦"]),
        (["advise", "five-card-poker", "As Ks Qs Js 2d"], ["exchange A♠", "raise", "-1.0000"]),
        (["rules", "list"], hp.preset_names()),
    ]:
        text = cli(*arguments).out
        assert [whole for whole in wholes if whole not in text] == []
        assert max(map(len, text.splitlines())) <= columns


def test_face_up_advice_says_when_it_is_blind(cli):
    assert "(--dealer)" in cli("advise", "pai-gow-face-up", HAND).out
    dealer = ("--dealer", "As Ah Qd Jc 8s 5h 3d")
    assert "(--dealer)" not in cli("advise", "pai-gow-face-up", HAND, *dealer).out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_message():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "eval", "As Kd"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in done.stderr


@pytest.mark.parametrize(
    ("platform", "filename", "closed"),
    [("win32", None, True), ("win32", "a?.txt", False), ("linux", None, False)],
)
def test_windows_calls_a_closed_pipe_an_invalid_argument(platform, filename, closed):
    script = f"""
import errno, sys, housepoker.cli.app
def run(arguments):
    sys.platform = {platform!r}
    raise OSError(errno.EINVAL, "Invalid argument", {filename!r})
housepoker.cli.app.run = run
housepoker.cli.main([])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr == b"") == (1, closed)


def test_advise_pai_gow(cli):
    options = cli("advise", "pai-gow", HAND, "--seen", "Ah Ad", "--banker", "--json").json[
        "options"
    ]
    assert {o["wins"] + o["pushes"] + o["losses"] for o in options} == {comb(44, 7)}
    assert [o["front"] for o in options if o["house_way"]] == [["Ks", "7h"]]
    assert sorted(options[0]["front"] + options[0]["back"]) == sorted(HAND.split())
    assert "53,524,680 dealer hands" in cli("advise", "pai-gow", HAND).out


def test_advise_stud(cli):
    arguments = ("advise", "five-card-poker", "As Ks Qs Js 2d", "--up", "9c")
    best = cli(*arguments, "--json").json["options"][0]
    assert (best["action"], best["discard"]) == ("exchange", "2d")
    assert "exchange 2♦" in cli(*arguments).out


def test_simulate(cli):
    run = cli("simulate", "caribbean-stud", "--rounds", "1e5", "--seed", 3, "--json")
    assert run.json["outcomes"] == hp.simulate("caribbean-stud", 10**5, seed=3).outcomes
    assert {"rounds", "seed", "house_edge", "standard_error", "seconds"} <= run.json.keys()
    assert run.err == ""
    text = cli("simulate", "pai-gow", "--rounds", "1000", "--side-bet", "fortune=5").out
    for label in (
        "Edge with side bets",
        "95% interval",
        "Return to player",
        "Seed",
        "push",
        "fortune",
    ):
        assert label in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["eval", "As Kx"], "Kx"),
        (["eval", "Jk As"], "joker"),
        (["eval", "As", "Kd", "2c"], "got 3"),
        (["advise", "caribbean-stud", "As Ks Qs Js 2d", "--up", "2c 3c"], "one card, got 2"),
        (["advise", "pai-gow", "As"], "expected 7 cards"),
        (["simulate", "pai-gow", "--rounds", "0", "--json"], "at least 1"),
        (["simulate", "pai-gow", "--rounds", "-3"], "at least 1"),
        (["simulate", "pai-gow", "--rounds", "1e30"], "at most"),
        (["simulate", "carribean-stud"], "did you mean 'caribbean-stud'"),
        (["simulate", "pai-gow", "--side-bet", "fortune=5", "--side-bet", "fortune"], "twice"),
        (["simulate", "foxwoods"], "unknown game 'foxwoods'"),
        (["simulat"], "simulate"),
    ],
)
def test_a_mistake_exits_with_2_and_names_its_cause(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def on_a_terminal(stream, *arguments):
    """Starts the command with one stream on a terminal, whose other end is returned too."""
    ours, theirs = pty.openpty()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: theirs}
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        env=environment,
        # A runner in the background may have been started with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **streams,
    )
    os.close(theirs)
    return process, ours


def test_suits_are_coloured_on_a_terminal():
    process, terminal = on_a_terminal("stdout", "eval", "Ah Kc")
    process.communicate(timeout=60)
    assert "\x1b[31m\x1b[1mA♥" in os.read(terminal, 4096).decode()
    os.close(terminal)


def test_ctrl_c_after_the_progress_bar_prints_what_is_done():
    process, terminal = on_a_terminal("stderr", "simulate", "pai-gow", "--rounds", "1e15", "--json")
    try:
        shown = b""
        while not re.search(rb",\d{3} rounds", shown):
            shown += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    finally:
        process.kill()
        os.close(terminal)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < result["rounds"] == sum(result["outcomes"].values()) < 10**15


def test_solving_has_a_progress_bar_of_its_own():
    arguments = ("simulate", "pai-gow", "--strategy", "optimal", "--rounds", "1e15")
    process, terminal = on_a_terminal("stderr", *arguments)
    try:
        shown = b""
        while not re.search(rb"Solving|,\d{3} rounds", shown):
            shown += os.read(terminal, 4096)
    finally:
        process.kill()
        process.communicate()
        os.close(terminal)
    assert b"Solving" in shown


def test_a_terminal_without_accents_keeps_the_letters():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "rules", "show", "Café"], env=environment, capture_output=True)
    assert b"'Cafe'" in done.stderr


def test_a_terminal_without_suit_symbols_still_gets_the_result():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "advise", "pai-gow", HAND], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Ks 7h" in done.stdout

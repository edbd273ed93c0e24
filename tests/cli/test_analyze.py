"""`analyze`, `bankroll`, `way` and `report`."""

import os
import select
import signal
import subprocess
import sys
from fractions import Fraction

import pytest


def test_analyze_as_json(cli):
    run = cli("analyze", "caribbean-stud", "--json", "--meter", "100000", "--chart")
    document = run.json
    assert run.err == ""
    assert Fraction(document["house_edge_exact"]) == Fraction(1_041_372_912_372, 19_933_230_517_200)
    assert document["combinations"] == sum(document["outcomes"].values())
    assert round(document["house_edge"], 5) == 0.05224
    assert round(document["element_of_risk"], 5) == 0.02555
    assert round(document["standard_deviation"], 2) == 2.24
    assert document["jackpot"]["meter"] == "100000.00"
    assert document["jackpot"]["break_even_meter"] == "218047.37"
    assert document["chart"][0]["A"] == "R"


def test_analyze_shows_both_advertised_returns(cli):
    out = cli("analyze", "caribbean-stud", "--chart").out
    for text in ("97.44%", "90.33%", "9,523,005,974,460", "218,047.37 EUR", "or better"):
        assert text in out


def test_tables_fit_a_narrow_terminal_with_every_digit(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("analyze", "five-card-poker").out + cli("analyze", "pai-gow-banking").out
    assert "…" not in out
    for text in ("837,195,681,722,400", "8,250,459,031,214,400", "with envy, 5 players"):
        assert text in out


def test_analyze_a_rule_file_as_windows_saves_it(cli, tmp_path):
    file = tmp_path / "mine.toml"
    lines = ['Extends = "Caribbean-Stud"', 'title = "[red]Mine"', "[Paytable]", "ROYAL_FLUSH = 200"]
    file.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    edge = Fraction(cli("analyze", file, "--json").json["house_edge_exact"])
    assert edge * 19_933_230_517_200 == 1_041_372_912_372 - 200 * 16_759_740
    assert "[red]Mine" in cli("analyze", file).out


def test_bankroll(cli):
    arguments = ("bankroll", "caribbean-stud", "--ante", 10, "--bankroll", 500, "--hours", 2)
    document = cli(*arguments, "--json").json
    assert (document["rounds"], document["cost_per_hour"]) == (100, "26.12")
    assert (document["expected_net"], document["needed_to_play"]) == ("-52.24", "30.00")
    assert f"{document['risk_of_ruin']:.2%}; without end, 100.00%" in cli(*arguments).out


def test_way_audit(cli):
    out = cli("way", "audit").out
    assert "The way gives up" in out
    assert "five aces" in out
    assert "By the way" in out


@pytest.mark.slow
def test_way_compare(cli):
    document = cli("way", "compare", "classic", "foxwoods", "--json").json
    assert len(document["differences"][0]["examples"][0]["first"]["back"]) == 5
    assert "foxwoods, by" in cli("way", "compare", "classic", "foxwoods").out


def test_a_way_compared_with_itself(cli):
    assert "neither" in cli("way", "compare", "classic", "classic").out


def test_report(cli, tmp_path):
    files = [tmp_path / "a.html", tmp_path / "a.xlsx"]
    run = cli("report", "pai-gow", "-o", files[0], "-o", files[1], "--no-audit")
    assert run.out.startswith("Wrote")
    assert "Fortune bet" in files[0].read_text("utf-8")
    assert "House-way audit" not in files[0].read_text("utf-8")
    assert files[1].read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("analyze pai-gow --strategy optimum", "did you mean 'optimal'"),
        ("analyze pai-gow --chart", "pai-gow has no strategy chart"),
        ("analyze caribbean-stud --meter 1,000", "ambiguous"),
        ("analyze nothing.toml", "nothing.toml"),
        ("bankroll pai-gow --bankroll 4", "may need 5.00"),
        ("bankroll pai-gow --hours inf", "must come to"),
        ("way audit --game caribbean-stud", "only Pai Gow"),
        ("way compare classic nothing", "nothing"),
        ("report pai-gow -o sheet.pdf", ".html or .xlsx"),
        ("report pai-gow", "--output"),
    ],
)
def test_mistakes(cli, arguments, message):
    run = cli(*arguments.split())
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_count():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "housepoker", "way", "audit", "--threads", "1", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        drawn = b""
        while b"%" not in drawn and select.select([ours], [], [], 60)[0]:
            drawn += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=60)
    os.close(ours)
    os.close(theirs)
    assert b"Auditing" in drawn
    assert (process.returncode, out) == (130, b"")

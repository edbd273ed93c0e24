"""What every game shares: the sampler, the commands, the arrays, the report and the errors."""

import re
from dataclasses import replace
from math import sqrt

import numpy as np
import openpyxl
import pytest

import housepoker as hp
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import Protector, Sampled
from housepoker.analysis.protection.sampler import Regression, estimate
from housepoker.analysis.protection.threats import usual_leaks
from housepoker.analysis.scenario import read_scenario
from housepoker.errors import CardError, InputError

THREE = "three-card-poker"


class FirstCard(Protector):
    """The net is the first card's code, with mean 25.5; the control is its rank, with mean 6."""

    count = play = value = None

    def sample(self, leak, deals):
        codes = deals[:, 0].astype(float)
        return Sampled(codes, codes**2, {"low": 1.0 * (codes < 13)}, codes // 4)

    def batch(self, leak):
        return 512


def first_card(error, seed=1, progress=None, insist=True):
    protector = FirstCard(read_scenario(THREE), 1)
    return estimate(protector, Leak(shared=1), 6, error, seed, progress, insist=insist)


def test_the_control_leaves_only_the_variance_that_it_cannot_explain():
    found = first_card(0.02)
    # That is the suit's: 0 to 3, evenly.
    assert found.standard_error == pytest.approx(sqrt(1.25 / found.positions), rel=0.05)
    assert 0.018 < found.standard_error < 0.02
    assert found.net == pytest.approx(25.5, abs=0.08)
    assert found.moves["low"] == pytest.approx(0.25, abs=0.04)
    assert found.square == pytest.approx(51 * 103 / 6, rel=0.08)


def test_the_standard_error_is_the_spread_between_seeds():
    misses = [(one.net - 25.5) / one.standard_error for one in map(first_card, [1] * 60, range(60))]
    assert np.std(misses) == pytest.approx(1, abs=0.25)
    assert np.mean(misses) == pytest.approx(0, abs=0.4)


def test_a_control_that_never_varies_is_ignored():
    fit = Regression()
    fit.add(np.array([1.0, 3.0] * 50), np.zeros(100))
    assert fit.result() == pytest.approx((2, 0.1), rel=0.02)


def test_a_hopeless_error_is_given_up_unless_it_was_asked_for():
    # An error of 0.0018 needs about 750 batches.
    reports = []
    short = first_card(0.0018, progress=lambda *report: reports.append(report), insist=False)
    assert short.positions == 60 * 512
    assert reports[-1] == (short.positions, short.positions)
    assert all(done < total for done, total in reports[:-1])
    assert first_card(0.0018).standard_error < 0.0018


def test_a_sample_is_labelled_seeded_and_as_tight_as_asked(cli):
    command = "analyze", "let-it-ride", "--shared", 15, "--error", "0.2%"
    found = cli(*command, "--json").json
    assert (found["house_edge_exact"], found["seed"], found["shared"]) == (None, 1, 15)
    assert 0 < found["standard_error"] < 0.002
    assert found["gain"] == found["honest_house_edge"] - found["house_edge"] > 0
    assert cli(*command, "--json", "--threads", 1).json == found
    assert "positions, each valued exactly; seed 2" in cli(*command, "--seed", 2).out


def test_no_leak_is_the_honest_game():
    found, usual = hp.analyze(THREE, exposed=0), hp.analyze(THREE, wager="ante")
    assert found.house_edge_exact == found.honest_house_edge_exact == usual.house_edge_exact
    assert found.standard_deviation == pytest.approx(usual.standard_deviation)
    assert (found.standard_error, found.gain, found.beats_game) == (None, 0, False)


def test_a_sampled_edge_near_zero_is_too_close_to_tell():
    found = replace(hp.analyze(THREE, exposed=0), standard_error=0.001)
    verdicts = [replace(found, house_edge=edge).beats_game for edge in (-0.004, -0.002, 0.004)]
    assert verdicts == [True, None, False]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (f"analyze {THREE} --exposed 4", "--exposed 4 is too many: .* the dealer has 3 hidden"),
        ("analyze caribbean-stud --exposed 5", "the dealer has 4 hidden cards, and 1 face up"),
        ("analyze caribbean-stud --shared 1 --error 0.05", "could be read two ways"),
        (f"analyze {THREE} --exposed -1", "--exposed must be at least 0"),
        (f"analyze {THREE} --shared 16", "the deck has cards for 15 other hands"),
        (
            f"analyze {THREE} --exposed-board 1",
            "has no board, so it has no use for --exposed-board",
        ),
        ("analyze casino-holdem --exposed-board 3", "the board has 2 hidden"),
        ("analyze let-it-ride --exposed 1", "has no dealer's hand, so it has no use for --exposed"),
        ("analyze pai-gow-face-up --exposed 1", "no use for --exposed"),
        (f"analyze {THREE} --exposed 1 --strategy basic", "leave out --strategy"),
        (f"analyze {THREE} --exposed 1 --wager pair_plus", "--wager has no use"),
        ("analyze caribbean-stud --exposed 1 --chart", "--chart has no use"),
        (f"analyze {THREE} --seed 3", "--seed has no use without"),
        (f"analyze {THREE} --shared 2 --error 0", "must be at least"),
        (f"analyze {THREE} --shared 2 --error nan", "--error"),
        (f"simulate {THREE} --exposed 1 --side-bet pair_plus", "--side-bet has no use"),
        (f"simulate {THREE} --exposed 1 --checkpoint run", "--checkpoint has no use"),
        (f"report {THREE} -o sheet.html --error 1%", "no use without --protection"),
    ],
)
def test_bad_options_are_named(cli, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    run = cli(*arguments.split())
    assert run.code == 2
    assert re.search(words, " ".join(run.err.split())), run.err


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"dealer": [[9], [4]]}, CardError, "row 1 of dealer: 3c is given twice"),
        ({"dealer": [9, 10], "seen": [[9], [11]]}, CardError, "row 0 of seen: 4d is given twice"),
        ({"dealer": [[9], [52]]}, CardError, "row 1 of dealer: no card here has the code 52"),
        ({"seen": [[9], [-1]]}, CardError, "the code -1"),
        ({"dealer": [[9]]}, CardError, "dealer must have as many rows as cards, 2, not 1"),
        ({"dealer": [[9], [10, 11]]}, CardError, "every row of dealer"),
        ({"dealer": [[[9]], [[10]]]}, CardError, "dealer: expected an array with a row for each"),
        ({"dealer": [[9.0], [10.0]]}, InputError, "dealer: "),
        ({"dealer": [range(10, 14)] * 2}, CardError, "the dealer has 3 cards, not 4"),
        ({"seen": [range(5, 52)] * 2}, CardError, "only 46 to spare"),
        ({"up": [9, 10]}, InputError, "has no upcard"),
        ({"coming": [9, 10]}, InputError, "has no board"),
        ({"moves": ["check"]}, InputError, "has one street"),
    ],
)
def test_bad_arrays_are_named(given, error, words):
    with pytest.raises(error, match=words):
        hp.advise_many(THREE, [[0, 1, 2], [3, 4, 5]], **given)


def test_no_positions_have_no_values():
    found = hp.advise_many(THREE, [])
    assert (found.moves, found.values.shape, found.rows()) == (("fold", "bet 1x"), (0, 2), [])


def test_an_interrupted_simulation_keeps_its_rounds():
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(hp.SimulationInterrupted) as stop:
        hp.simulate(THREE, 10**9, 1, exposed=3, progress=interrupt)
    result = stop.value.result
    assert result.interrupted
    assert result.outcomes == hp.simulate(THREE, result.rounds, 1, exposed=3, threads=1).outcomes


@pytest.mark.parametrize(
    ("game", "leaks"),
    [
        ("caribbean-stud", [Leak(1), Leak(4), Leak(shared=5)]),
        ("let-it-ride", [Leak(exposed_board=1), Leak(shared=6)]),
        ("casino-holdem", [Leak(1), Leak(2), Leak(exposed_board=1), Leak(shared=6)]),
        ("pai-gow-face-up", []),
    ],
)
def test_the_usual_threats_are_those_that_the_game_allows(game, leaks):
    assert list(usual_leaks(read_scenario(game))) == leaks


def test_a_report_lists_the_threats_with_the_worst_first(cli, tmp_path):
    page, book = tmp_path / "sheet.html", tmp_path / "sheet.xlsx"
    assert cli("report", THREE, "--protection", "--rounds", 0, "-o", page, "-o", book).code == 0
    cells = openpyxl.load_workbook(book, data_only=True)["Protection"].iter_rows(values_only=True)
    rows = [row for row in cells if row[-1] in ("yes", "no")]
    assert [(row[0][:7], row[5][:7], row[6]) for row in rows] == [
        ("3 of th", "counted", "yes"),
        ("1 of th", "counted", "yes"),
        ("6 other", "sampled", "no"),
    ]
    assert rows[1][1] == pytest.approx(-0.034829, abs=1e-6)
    section = page.read_text("utf-8").partition('<section id="protection">')[2]
    assert "The game is beaten by" in section
    assert "−3.4829%" in section

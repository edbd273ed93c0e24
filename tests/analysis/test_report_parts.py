"""What a test laboratory looks for in a report."""

import datetime
from dataclasses import replace
from math import comb

import openpyxl
import pytest

import housepoker as hp
from housepoker.analysis.report.changes import changes
from housepoker.analysis.report.confirmation import chi_square_tail, confirmation
from housepoker.analysis.report.stakes import returns_by_stake
from housepoker.rules.loading import parent_of
from housepoker.rules.registry import load_part
from tests.analysis.test_report import NAME, OFFICE, Page, beside, cells, recalculated
from tests.meters import bet_with, game_with

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")

LONG = "a_name_that_is_too_long_for_a_worksheet"
GAME = f"""\
extends = "caribbean-stud"
max_payout = 5000
jackpot = false
paytable.two_pair = "7:3"

[side_bets.lucky]
title = '{NAME[:39]}'
limits = [1, 25]
lines.quads = {{ hand = "four_of_a_kind", prize = 500 }}
lines.colour = {{ same_colour = 5, pays = "25:2" }}

[side_bets.bands]
title = "Rules"
limits = [1, 5]
lines.flush = {{ suited = 5, pays = 400 }}

[side_bets.{LONG}]
limits = [1, 5]
lines.pair = {{ hand = "pair", pays = 1 }}
"""
HANDS, QUADS, ONE_COLOUR = comb(52, 5), 624, 2 * comb(26, 5)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laboratory")
    (folder / "game.toml").write_text(GAME)
    head = {"author": NAME, "client": "A casino", "date": datetime.date(2026, 3, 1), "revision": 2}
    files = [folder / "game.html", folder / "game.xlsx"]
    hp.report(folder / "game.toml", files, "basic", rounds=10**6, **head)
    return folder


@pytest.fixture(scope="module")
def rows(folder):
    book = openpyxl.load_workbook(folder / "game.xlsx", data_only=True)
    return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book}


def test_the_head_and_the_headline(folder, rows):
    page = Page(folder / "game.html")
    expected = (
        *(NAME, "A casino", "2026-03-01", "Expected loss, per ante", "per all money wagered"),
        *("at most 5,000.00 on the main bet, which is not reached", "rounded down to the cent"),
    )
    assert [text for text in expected if text not in page.text] == []
    assert "script" not in page.tags
    assert {("Author", NAME), ("Revision", "2")} <= {row[:2] for row in rows["Summary"]}


def test_a_bets_name_cannot_take_another_sheets(rows):
    assert {"Rules", "Rules (2)", "A name that is too long f (3)"} <= rows.keys()


def test_each_wager_has_an_index_and_bands(rows):
    # The last bet wins or loses one stake, so its deviation and its bands are a binomial's.
    chance = 1_098_240 / HANDS
    (row,) = (row for row in rows["Summary"] if str(row[0]).startswith("A name"))
    assert row[6] == pytest.approx(1.644854 * 2 * (chance * (1 - chance)) ** 0.5)
    odds = [comb(100, wins) * chance**wins * (1 - chance) ** (100 - wins) for wins in range(101)]
    hundred = [row for row in rows["Side bands"] if row[0] == 100]
    assert len(hundred) == 3
    assert hundred[2][7] == pytest.approx(sum(odds[51:]))


def test_the_return_over_the_limits(folder, rows):
    main, prize, _, even = (row for row in rows["Stakes"] if isinstance(row[2], float))
    # The cap bites hardest at the top, and 1.02 is the first ante whose raise divides by three.
    assert (main[3], main[6]) == (100, 1.02)
    for returned, ante in (main[2:4], main[5:7]):
        alone = hp.analyze(folder / "game.toml", "basic", ante=ante, wager="main")
        assert returned == pytest.approx(alone.return_to_player, rel=1e-12)

    def paid(cents):
        return (QUADS * 50_000 + ONE_COLOUR * (cents + cents * 25 // 2)) / HANDS / cents

    every = sorted(range(100, 2501), key=paid)
    assert prize[2:4] + prize[5:7] == pytest.approx(
        (paid(every[0]), every[0] / 100, paid(every[-1]), every[-1] / 100)
    )
    assert even[2] == even[5]


def test_the_stakes_found_are_the_extremes_of_them_all():
    rules = hp.load_rules("pai-gow", limits=[1, 12], commission_step=0.25, insurance=False)
    analysis = hp.analyze(rules)
    row = returns_by_stake(analysis, load_part(rules.family, "report")(analysis.play)).rows[0]
    wins = {ante: (ante - 25 * -(-ante // 500)) / ante for ante in range(100, 1201)}
    assert (100 * row[3], 100 * row[6]) == (min(wins, key=wins.get), max(wins, key=wins.get))


def test_a_share_of_the_meter_is_rounded_down_at_every_stake():
    lines = {"pair": {"hand": "pair", "share": "50%"}}
    analysis = hp.analyze(game_with(bet_with({"seed": "1.01"}, lines)), "basic")
    row = returns_by_stake(analysis, load_part("stud", "report")(analysis.play)).rows[-1]
    pairs = 1_098_240 / HANDS
    assert (row[2], row[5]) == pytest.approx((0.50 * pairs / 5, 0.50 * pairs / 1))


def test_a_bet_may_have_the_title_of_the_protection_sheet(tmp_path):
    rules = hp.load_rules("three-card-poker", side_bets={"pair_plus": {"title": "Protection"}})
    hp.report(rules, tmp_path / "a.xlsx", rounds=0, protection=True, error="5%")
    assert {"Protection", "Protection (1)"} <= {
        *openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames
    }


def test_a_fixed_prize_is_greatest_on_the_least_stake(rows):
    assert [row[3] for row in rows["Liability"] if row[2] == "Quads"] == [499]


def test_the_simulation_agrees_with_right_counts_and_fails_wrong_ones(rows):
    assert [row[7] for row in rows["Simulation"] if isinstance(row[1], float)] == ["Agrees"] * 4
    right = hp.analyze("caribbean-stud", "basic", wager="main")
    other = hp.analyze("caribbean-stud", "pair-or-better", wager="main")
    (row,) = confirmation(replace(other, play=right.play), "Main", 10**5, 1, 1, None).rows
    assert row[-1] == "Fails"
    simulated = hp.simulate("caribbean-stud", 10**5, 1, strategy="basic")
    (row,) = confirmation(right, "Main", 10**5, 1, 1, None).rows
    assert (row[2], row[-1]) == (pytest.approx(simulated.house_edge), "Agrees")


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (124.342, 100, 0.05), (0, 3, 1)],
)
def test_the_chi_square_tail_has_the_tabled_values(statistic, freedom, chance):
    assert chi_square_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


def test_the_changes_from_the_parent(rows):
    assert {row for row in rows["Changes"] if row[1]} == {
        ("Rule", "There", "Here"),
        ("max_payout", "none", "5000"),
        ("paytable.two_pair", "2", "7:3"),
        ("jackpot", "offered; see its rules", "none"),
        ("side_bets.lucky", "none", "offered; see its rules"),
        ("side_bets.bands", "none", "offered; see its rules"),
        (f"side_bets.{LONG}", "none", "offered; see its rules"),
    }


def test_loaded_rules_are_compared_with_their_preset():
    rules = hp.load_rules("pai-gow", foul="loses", house_way="foxwoods")
    foul, way = changes(parent_of(rules), rules).rows
    assert foul == ("foul", "set-again", "loses")
    assert [text.split()[0] for text in way] == ["house_way", "classic", "foxwoods"]
    assert parent_of(hp.load_rules("pai-gow", name="mine")) is None


@pytest.mark.skipif(not OFFICE, reason="needs LibreOffice")
def test_a_fixed_prize_and_the_index_are_live(folder):
    name = openpyxl.load_workbook(folder / "game.xlsx").sheetnames[2]
    done = recalculated(folder, {"game": {}, "game+": {(name, "Stake"): 1.01}})
    cached = cells(folder / "game.xlsx", data_only=True)
    for place, cell in cells(done["game"], data_only=True).items():
        if isinstance(cell.value, float):
            assert cell.value == pytest.approx(cached[place].value, rel=1e-9), place
    sheet = openpyxl.load_workbook(done["game+"], data_only=True)[name]
    edge = hp.analyze(folder / "game.toml", wager="lucky", side_bet="1.01").house_edge
    assert beside(sheet, "House edge").value == pytest.approx(edge, rel=1e-9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"author": "x" * 201}, "the author is too long"),
        ({"client": "a\x1bb"}, "the client holds the control character"),
        ({"revision": [1]}, "the revision must be text"),
        ({"rounds": -1}, "rounds"),
    ],
)
def test_bad_options_are_refused_before_counting(options, cause, tmp_path):
    with pytest.raises(hp.InputError, match=cause):
        hp.report("pai-gow", tmp_path / "a.html", progress=pytest.fail, **options)

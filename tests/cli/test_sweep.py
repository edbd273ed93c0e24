import sys

import pytest

ROYAL = ("sweep", "caribbean-stud", "paytable.royal_flush")


def test_the_table(cli):
    run = cli(*ROYAL, "100:300:200")
    assert run.code == 0, run.err
    rows = [line.split() for line in run.out.splitlines()[-2:]]
    # The published edge, and that less 400 antes for each of 16,759,740 winning royal flushes.
    assert [row[:2] for row in rows] == [["100", "5.2243%"], ["300", "5.1907%"]]
    assert [row[-1] == "now" for row in rows] == [True, False]


@pytest.mark.parametrize("values", [["100,300"], ["100", "300"], ["100,", "300"], ["100 300"]])
def test_json_from_values_as_they_are_typed(cli, values):
    document = cli(*ROYAL, *values, "--json").json
    assert (document["key"], document["rounds"]) == ("paytable.royal_flush", None)
    assert [point["value"] for point in document["points"]] == [100, 300]
    assert document["points"][0]["house_edge"] == 1_041_372_912_372 / 19_933_230_517_200


def test_simulated(cli):
    terms = ("--rounds", "1e5", "--seed", 4, "--ante", 20, "--banker", "--json")
    document = cli("sweep", "pai-gow", "commission", "0,5%", *terms).json
    alone = cli("simulate", "pai-gow", *terms).json
    free, usual = document["points"]
    assert (document["rounds"], document["seed"], document["ante"]) == (10**5, 4, "20.00")
    assert usual["house_edge"] == alone["house_edge"]
    assert usual["standard_error"] == alone["standard_error"]
    assert free["house_edge"] == (alone["outcomes"]["loss"] - alone["outcomes"]["win"]) / 10**5


def test_files(cli, tmp_path):
    table, plot = tmp_path / "royal.csv", tmp_path / "royal.png"
    run = cli(*ROYAL, "100,300", "--csv", "-o", table, "-o", plot)
    assert run.out == table.read_text()
    assert run.out.startswith('"paytable.royal_flush","house_edge",')
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_plot_names_its_extra(cli, tmp_path, monkeypatch):
    for module in ("sweep.plot", "plotting"):
        monkeypatch.delitem(sys.modules, f"housepoker.analysis.{module}", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    run = cli(*ROYAL, "100", "-o", tmp_path / "royal.svg")
    assert (run.code, run.out) == (2, "")
    assert "'report' extra" in run.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sweep", "caribbean-stud", "royal_flush", "100"], "write paytable.royal_flush"),
        ([*ROYAL, "100,many"], "paytable.royal_flush: must be a price"),
        ([*ROYAL, "1:1e9:1"], "at most 1,000 values"),
        ([*ROYAL, "100", "--csv", "--json"], "choose --csv or --json"),
        ([*ROYAL], "VALUES"),
    ],
)
def test_mistakes(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_two_rules_make_a_grid_that_fits_the_screen(cli):
    run = cli(*ROYAL, "100,300", "--by", "ante", "1:12:1")
    assert run.code == 0, run.err
    rows = [line.replace("*", "").split() for line in run.out.splitlines()]
    assert [edge for row in rows if row[:1] == ["300"] for edge in row[1:]] == ["5.1907%"] * 12
    assert run.out.count("*5.2243%") == 1

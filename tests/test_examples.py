import re
import runpy
from decimal import Decimal
from pathlib import Path

import pytest

from housepoker.rules import preset_names

EXAMPLES = Path(__file__).parent.parent / "examples"
USUAL = "five-card-poker", "pai-gow-banking", "mississippi-stud"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr("sys.argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_embedded_tables_ledger_explains_its_balance(run):
    out = run("embed_a_table.py")
    paid = sum(map(int, re.findall(r"(\d+) cents from wallet:ann", out)))
    received = sum(map(int, re.findall(r"(\d+) cents from \S+ to wallet:ann", out)))
    assert paid >= 2500
    assert "The dealer has" in out
    assert out.endswith(f"balance: {50_000 - paid + received} cents\n")


@pytest.mark.parametrize(
    "game",
    [pytest.param(n, marks=[pytest.mark.exhaustive] * (n not in USUAL)) for n in preset_names()],
)
def test_the_bot_plays_a_hundred_rounds(run, game):
    *rounds, total = run("bot.py", game).splitlines()
    assert len(rounds) == 100
    assert sum(Decimal(line.split()[-2]) for line in rounds) == Decimal(total.split()[-1])


# Michael Shackleford's figures (Wizard of Odds), to the places that he gives.
@pytest.mark.parametrize(
    ("name", "edge"),
    [
        ("queens-dragon", "10.022%"),
        ("tiger-9", "22.5%"),
        ("hole-cards", "8.5406%"),  # 138,730 in 1,624,350
        pytest.param("bad-beat", "14.7868%", marks=pytest.mark.exhaustive),
    ],
)
def test_a_side_bet_has_its_published_edge_and_no_idle_line(cli, name, edge):
    file, wager = EXAMPLES / f"{name}.toml", name.replace("-", "_")
    found = cli("analyze", file, "--wager", wager, "--json").json["side_bets"][wager]
    assert found["house_edge_exact"]
    assert f"{found['house_edge']:.{len(edge.partition('.')[2]) - 1}%}" == edge
    assert all(found["outcomes"].values())

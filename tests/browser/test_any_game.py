"""The browser deals games that it has never heard of, from their views alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_manners import CLASHES, STATIC
from tests.browser.tour import foreign_tour
from tests.families import HIGH_CARD_FILE, TWO_STREETS_FILE
from tests.server.forked import ForkedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = "--no-presets", "--rules", HIGH_CARD_FILE, "--rules", TWO_STREETS_FILE
    with ForkedServer(tmp_path_factory.mktemp("casino"), rigged=True, options=options) as running:
        yield running


def test_a_board_two_streets_and_sizes_of_bet(visit, server):
    you = visit(size="portrait")
    buttons = you[".actions .button"]
    for screen in foreign_tour(server, you):
        for size in "desktop", "portrait":
            you.resize(size)
            assert you.page.evaluate(CLASHES) == [], (screen, size)
        if screen == "foreign-lobby":
            assert "Drill" not in you["nav"].inner_text()
        elif screen == "streets-first":
            assert you.cards(".board") == [""] * 5
            expect(buttons).to_contain_text(["Check", "Play 3× $15", "Play 4× $20"])
            assert you[".coach, [data-command=hint]"].count() == 0
        elif screen == "streets-second":
            assert you.cards(".board") == ["Ad", "9c", "4h", "", ""]
            expect(buttons).to_contain_text(["Fold", "Play 1× $5", "Play 2× $10"])
        elif screen == "streets-won":
            expect(you[".headline"]).to_have_text("You win $15.00.")
            expect(you.pills(".own")).to_have_text("Wins Two pair, aces and kings")
            assert you.cards(".board", ".counts") == ["Ad", "Kc"]
            expect(you[".paid li"]).to_have_text(["Ante+$51 to 1", "Play+$101 to 1"])
        elif screen == "streets-replay":
            expect(you[".narration"]).to_have_text("You win 15.00.")
            assert you.cards(".baize")[:7] == ["Qs", "Qd", "Ad", "9c", "4h", "Kc", "2s"]

    you.sit("two-streets")
    you.key("b", "d", "k", "r")
    you.open("history")[".rounds a"].first.click()
    you.button("Check this deal").click()
    expect(you["[role=status] strong"]).to_have_text("This deal was fair.")


def test_the_client_names_no_family():
    named = re.compile(r"\.family\b|data-family|pai.?gow|\bstud\b|fortune", re.IGNORECASE)
    files = [file for kind in ("js", "css") for file in STATIC.rglob(f"*.{kind}")]
    assert files
    assert [file.name for file in files if named.search(file.read_text())] == []

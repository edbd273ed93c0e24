"""The browser deals games that it has never heard of, from their views alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import crowds
from tests.browser.test_manners import STATIC, assert_fits, serious_findings
from tests.browser.tour import foreign_tour
from tests.families import HIGH_CARD_FILE, TWO_STREETS_FILE
from tests.server.forked import ForkedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, options = tmp_path_factory.mktemp("casino"), ["--no-presets", "--turn-seconds", 1200]
    for file in HIGH_CARD_FILE, TWO_STREETS_FILE, *crowds.rule_files(folder):
        options += "--rules", file
    with ForkedServer(folder, rigged=True, options=options) as running:
        yield running


def test_a_board_two_streets_and_sizes_of_bet(visit, server):
    you = visit(size="portrait")
    buttons = you[".actions .button"]
    for screen in foreign_tour(server, you):
        assert_fits(you, screen)
        if screen == "foreign-lobby":
            expect(you[".shelf h2"]).to_have_text(["Other games", "Stud", "Pai Gow"])
            you.page.get_by_role("radio", name="Stud").check()
            expect(you[".game:visible h3"]).to_have_text(["Full Stud", "Seven Boxes"])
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


@pytest.mark.slow
def test_seven_seats_and_twelve_side_bets(visit, server):
    you = visit(size="portrait").enter(None)
    for screen in crowds.full_stud(server, you):
        assert_fits(you, screen)
    expect(you[".seat:not(.vacant)"]).to_have_count(6)
    expect(you[".paid li"]).to_have_text(
        [
            "Ante+$51 to 1",
            "Raise+$10pair, 1 to 1",
            "Matches+$1.50pair of kings, 3 to 2",
            "The Dealer's Most Remarkable Upcard Bet+$3king: $4, less the bet",
            "Safety$1any pair, returned",
            "Wild Ace 8−$1lost",
            "Progressive−$1lost",
        ]
    )
    # The last table that paid is on show, and the others are a click or a hover away.
    you.resize("desktop")
    expect(you[".paged"]).to_have_text("Safety · 1–25Any pairpush")
    you.button("Previous pay table").click()
    expect(you[".paged .lit"]).to_have_text("King4")
    you[".spot[data-wager=matches]"].hover()
    expect(you[".paged .lit"]).to_be_in_viewport()
    assert serious_findings(you.page) == []


@pytest.mark.slow
def test_six_seats_and_a_foul_that_the_house_sets(visit, server):
    you = visit(size="portrait").enter(None)
    for screen in crowds.full_pai_gow(server, you):
        assert_fits(you, screen)
    expect(you[".why"].first).to_contain_text("a foul, so the house way set the hand")
    expect(you[".paid li"]).to_have_text(["Bet+$51 to 1", "Lucky 7+$3.50trips, 7 to 2"])
    expect(you[".verdict.wrong"]).to_contain_text("was a foul")


@pytest.mark.exhaustive
def test_side_bets_follow_the_box_that_was_last_bet_on(visit, server):
    you = visit(size="portrait").enter(None)
    for screen in crowds.seven_boxes(server, you):
        assert_fits(you, screen)
    expect(you[".paid li"].nth(1)).to_have_text("Red+$15box 1 · one colour, 15 to 1")
    expect(you.pills(".own")).to_contain_text(["Folded", "Wins", "Wins"])


def test_the_client_names_no_family_game_or_bet():
    names = r"pai.?gow|\bstud\b|hold.?em|oasis|fortune|insurance|progressive|\b(ante|blind|bonus)\b"
    named = re.compile(rf"\.family\b|data-family|{names}", re.IGNORECASE)
    files = [file for kind in ("js", "css") for file in STATIC.rglob(f"*.{kind}")]
    assert files
    assert [file.name for file in files if named.search(file.read_text())] == []

"""Histories, the replay, the fairness check and the drill."""

import hashlib
import random

import pytest
from playwright.sync_api import expect

from housepoker.table import shuffle, stack
from tests.browser.visitor import LAN_NAME, Bot
from tests.server.forked import ForkedServer


def check(you):
    you.button("Check this deal").click()
    return you["[role=status] strong"]


def test_history_replay_and_cash(you, server):
    table = you.sit("five-card-poker")
    server.stack(table, stack("Ah Jh 9h 4h 7c", dealer="Tc Td 6s 2c Kd", draws="5h"))
    you.key("2", "b", "d", "4", "e", "r")
    you.open("history")[".rounds a"].filter(has_text="+$50.00").click()
    narration = you[".narration"]
    you.page.get_by_role("slider").fill("0")
    assert you.cards(".baize") == []
    you.button("Next step").click()
    expect(narration).to_have_text("You get the ace of hearts.")
    you.page.get_by_role("slider").fill("10")
    assert you.cards(".baize") == ["", "", "", "", "Kd", "Ah", "Jh", "9h", "4h", "7c"]
    you.button("Next step").click()
    expect(narration).to_have_text("You exchange the seven of clubs for the five of hearts.")
    you.button("Play").click()
    expect(narration).to_have_text("You win 50.00.")
    # These cards were fixed, and did not come from the seeds.
    expect(check(you)).to_have_text("This deal does not check out.")

    rows = you.open("cash")[".ledger tbody tr"]
    expect(rows.first).to_contain_text("$10,050.00")
    expect(rows.first).to_contain_text("Five-Card Poker · round 1")
    expect(rows.last).to_contain_text("Welcome")
    with you.page.expect_download() as download:
        you.page.get_by_role("link", name="Download CSV").click()
    assert len(download.value.path().read_text().splitlines()) == rows.count() + 1


@pytest.mark.exhaustive
def test_older_entries_come_a_page_at_a_time(you):
    you.sit("caribbean-stud")
    for _ in range(30):
        you.page.keyboard.press("b")
    you.expect_balance("$9,970.00")
    rows = you.open("cash")[".ledger tbody tr"]
    expect(rows).to_have_count(25)
    you.button("Show older").click()
    expect(rows).to_have_count(31)
    expect(you.button("Show older")).to_be_hidden()


@pytest.mark.slow
def test_an_honest_deal_checks_out_over_plain_http(visit, tmp_path):
    with ForkedServer(tmp_path, options=["--allow-host", LAN_NAME, "--turn-seconds", 1200]) as own:
        you = visit(own.url.replace("127.0.0.1", LAN_NAME)).open()
        you.button("Play Pai Gow Poker with player banking").click()
        bot = Bot(own.url, None, you.seated())
        assert you.page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
        bot.bet_and_deal(500)
        you.press("bet", "deal", "house_way")
        bot.act("house_way")
        you.page.get_by_role("link", name="Replay and check this round").click()
        expect(check(you)).to_have_text("This deal was fair.")
        expect(you[".checks .passed"]).to_have_count(3)
        you.page.close()


def test_each_kind_of_cheating_is_caught(you):
    table = you.sit("five-card-poker")
    you.bet(1, box=1)
    you.bet(1, box=4)
    you.key("d", "1", "e", "r", "5", "e", "f")
    you.open(f"history/{table}/1")
    expect(check(you)).to_have_text("This deal was fair.")

    def other_seed(export):
        export["server_seed"] = "00" * 32

    def without_mine(export):
        export["client_seeds"] = []

    for alter, failed in (other_seed, ["hash", "cards"]), (without_mine, ["drew", "cards"]):

        def tamper(route, _, alter=alter):
            export = route.fetch().json()
            alter(export)
            route.fulfill(json=export)

        you.page.route("**/export", tamper, times=1)
        expect(check(you)).to_have_text("This deal does not check out.")
        expect(you[".checks .failed"]).to_contain_text(failed)


def test_the_browsers_hash_and_shuffle_equal_pythons(visit):
    numbers = random.Random(6)
    messages = [numbers.randbytes(length) for length in range(200)]
    seeds = [numbers.randbytes(32) for _ in range(50)]
    digests, decks = (
        visit()
        .open()
        .page.evaluate(
            """async ([messages, seeds]) => {
            const { sha256, fromHex, toHex } = await import("/static/js/ui/sha256.js");
            const { shuffle } = await import("/static/js/pages/fairness.js");
            return [
                messages.map((hex) => toHex(sha256(fromHex(hex)))),
                seeds.map((hex) => [52, 53].map((size) => shuffle(fromHex(hex), size))),
            ];
        }""",
            [[item.hex() for item in items] for items in (messages, seeds)],
        )
    )
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]
    assert decks == [[shuffle(seed, size) for size in (52, 53)] for seed in seeds]


@pytest.mark.exhaustive
def test_the_drill_marks_by_the_chosen_way(visit):
    # With a single king, classic keeps nines and fours together; Foxwoods needs an ace for that.
    you = visit()
    hand = {"cards": ["Ks", "Qh", "9s", "9h", "4d", "4c", "2d"]}

    def fixed(route):
        fronts = ["Ks", "Qh"], ["4d", "4c"]
        route.fulfill(json=hand | {"settings": [{"front": front} for front in fronts]})

    you.page.route("**/drill/hands", fixed)
    choice = you.open("drill").page.get_by_role("combobox", name="House way")
    for way, keys, verdict, front in (
        ("classic", "12", "Right.", ["Ks", "Qh"]),
        ("foxwoods", "12", "Not the house way.", ["4d", "4c"]),
        ("foxwoods", "56", "Right.", ["4d", "4c"]),
    ):
        with you.page.expect_response("**/drill/hands"):
            choice.select_option(way)
        you.page.reload()
        expect(choice).to_have_value(way)
        you.page.keyboard.type(f"{keys}s")
        expect(you[".narration"]).to_have_text(verdict)
        expect(you[".rule"]).to_contain_text("two pairs")
        assert you.cards(".model [data-group=front]") == front

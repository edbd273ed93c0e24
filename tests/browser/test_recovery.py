"""Reloads, lost connections and lost answers."""

import json

import pytest
from playwright.sync_api import expect

from housepoker.table import stack
from tests.browser.visitor import Bot
from tests.server.forked import ForkedServer

FULL_HOUSE = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")


def test_a_reload_in_mid_hand(you, server):
    server.stack(you.sit("caribbean-stud"), FULL_HOUSE)
    you.bet(5)
    you.press("deal")
    you.page.reload()
    you.rested()
    assert you.cards(".own") == ["Ks", "Kh", "Kd", "4d", "4c"]
    expect(you[".spot[data-wager=ante] .tag"]).to_have_text("5")
    expect(you.open()[".resume p"]).to_have_text("Your seat is kept at Caribbean Stud.")
    you.page.get_by_role("link", name="Return to the table").click()
    you.press("raise")
    you.expect_balance("$10,075.00")


@pytest.mark.exhaustive
def test_a_killed_server_comes_back_with_the_same_hand(visit, tmp_path):
    with ForkedServer(tmp_path, rigged=True, options=["--turn-seconds", 1200]) as own:
        you = visit(own.url).enter(None)
        own.stack(you.sit("caribbean-stud"), FULL_HOUSE)
        you.press("bet", "deal")
        own.kill()
        expect(you["#connection"]).to_contain_text("Reconnecting")
        you.command("raise").click()
        own.start()
        you.expect_balance("$10,015.00")
        expect(you["#connection"]).to_be_empty()
        you.page.close()
    you.errors[:] = [error for error in you.errors if "ERR_CONNECTION" not in error]


def test_an_action_whose_answer_is_lost_is_done_once(you):
    sent = []

    def relay(page_side):
        server_side = page_side.connect_to_server()

        def from_server(text):
            if json.loads(text)["type"] != "done":
                return page_side.send(text)
            sent.append(json.loads(text))
            return page_side.close() if len(sent) == 1 else page_side.send(text)

        server_side.on_message(from_server)

    you.page.route_web_socket("**/api/ws", relay)
    you.sit("caribbean-stud")
    you.bet(5)
    assert [answer["repeat"] for answer in sent] == [False, True]
    you.expect_balance("$9,995.00")


@pytest.mark.slow
def test_the_house_finishes_a_hand_when_the_time_runs_out(visit, tmp_path):
    with ForkedServer(tmp_path, rigged=True, options=["--turn-seconds", 2]) as own:
        you = visit(own.url).enter(None)
        table = you.sit("caribbean-poker")
        own.stack(table, FULL_HOUSE)
        you.press("bet", "deal")
        expect(you[".timer"]).to_be_hidden()
        # The clock starts when somebody is kept waiting.
        Bot(own.url, None, table)
        expect(you[".caption .note"]).to_contain_text("Time ran out")
        expect(you[".verdict"]).to_have_text("Played for you. Raise.")
        you.expect_balance("$10,015.00")
        expect(you[".score"]).to_be_empty()
        you.page.close()

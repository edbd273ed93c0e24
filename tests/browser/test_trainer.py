"""The coach's rule and card, the trainer and the dealers' drill, by keyboard alone and by touch."""

import re

import pytest
from playwright.sync_api import expect

from housepoker import reference
from housepoker.table import stack
from tests.server.forked import ForkedServer

# Queen and seven are best in front, and queen and nine are worse by less than 0.5%.
NOTHING = stack("9s 7h 5d 4c 2d Qh Kd", dealer="As Ad Ah Ac Jk Ks Kc")
TOUCH = {"size": "portrait", "has_touch": True, "is_mobile": True}
LOGIN = {"name": "Ann", "password": "a long enough password"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    constants = {
        "server.trainer.mistakes.INTERVALS_SECONDS": (0, 600),
        "server.trainer.stock.SEARCH_SECONDS": 0,
    }
    with ForkedServer(tmp_path_factory.mktemp("casino"), rigged=True, constants=constants) as own:
        yield own


def tab_to(you, name):
    target = you.page.locator(":is(a, button, summary):focus").filter(has_text=name)
    for _ in range(40):
        you.page.keyboard.press("Tab")
        if target.count():
            return you.page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


def test_a_mistake_goes_from_table_to_drill_to_progress_by_keyboard_alone(visit, server):
    you = visit().enter(route="accounts", **LOGIN)
    table = you.sit("pai-gow")
    for keys in "bd56s", "g23s":
        server.stack(table, NOTHING)
        you.key(*keys)
        expect(you[".verdict"]).to_have_count(1)
    expect(you[".verdict.right"]).to_contain_text("too little to be worth learning")
    expect(you[".score"]).to_contain_text("Right in 1 of 2")
    tab_to(you, "Game history")
    expect(you[".rounds .misplayed"]).to_have_text(["", "Misplayed"])

    tab_to(you, "Trainer")
    you.drill()
    you.page.get_by_role("combobox", name="Game").press("p")
    expect(you[".ribbon"]).to_have_text("A mistake from the tables · 1 of 2")
    tab_to(you, "Set hand")
    expect(you[".toast"]).to_contain_text("First tap the cards")
    you.drill("1", "2")
    expect(you[".narration"]).to_contain_text("Foul")
    you.drill("1", "4", "s")
    expect(you[".verdict"]).to_contain_text("was the best play. It comes back in 10 minutes.")
    rule = you[".rule-tag"].inner_text().removeprefix("Rule ")
    you.drill("v")
    expect(you[".strategy-card [aria-current] .number"]).to_have_text(rule)
    you.drill("Escape")
    expect(you.button("Next hand")).to_be_focused()
    you.drill("Enter", "h", "s")
    expect(you[".ribbon"]).to_be_hidden()
    expect(you[".verdict.right"]).to_contain_text("You had help")
    tab_to(you, "Drill progress")
    expect(you[".totals dd"]).to_have_text(["100%", "0.00", "1"])

    phone = visit(**TOUCH).enter(route="sessions", **LOGIN).open("trainer/pai-gow/tables")
    expect(phone[".totals dd"].first).to_have_text("50%")
    expect(phone[".by-kind tbody tr"]).to_have_text([re.compile("High card1 of 250%")])
    expect(phone.page.get_by_role("img", name="Accuracy. First: 50%")).to_be_visible()


@pytest.mark.slow
def test_on_a_phone_the_card_is_a_tap_from_the_hint(visit, server):
    you = visit(**TOUCH).enter(None)
    server.stack(you.sit("pai-gow"), NOTHING)
    you.press("bet", "deal", "hint")
    you[".tip .rule-tag"].tap()
    expect(you[".strategy-card [aria-current]"]).to_contain_text("No pair")

    you.open("trainer/mississippi-stud").drill()
    you.button("Hint").tap()
    you.button(you[".ranking li span:first-child"].last.inner_text().removesuffix(" card")).tap()
    expect(you[".verdict.wrong"]).to_contain_text("It comes back")
    cards = you.cards(".baize")
    you.button("Next hand").tap()
    expect(you[".ribbon"]).to_contain_text("A mistake from the drill")
    assert you.cards(".baize") == cards
    assert you.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_dealer_sets_calls_and_pays_by_keyboard_alone(visit):
    you = visit().open("drill")
    player = {"front": ["Ah", "Ad"], "back": ["Kh", "Kd", "Kc", "4s", "4d"], "stake_cents": 3500}
    dealt = ["3h", "Qs", "2d", "9c", "Jh", "7d", "5s"]
    settings = [{"front": ["Jh", "9c"]}]
    you.page.route("**/showdowns", lambda route: route.fulfill(json=player))
    you.page.route("**/hands", lambda r: r.fulfill(json={"cards": dealt, "settings": settings}))
    you.page.reload()
    for call, amount, said in ("w", "33,25", "Right. Pay 33.25."), ("p", "35", "not 35.00"):
        you.drill()
        assert you.cards(".own") == dealt
        you.drill("4", "5", "s", "Enter", call)
        expect(you[".narration"]).to_contain_text("Player wins. What do you pay on 35.00?")
        you.drill("x", "Enter")
        expect(you[".toast"]).to_contain_text("Type an amount")
        you.drill("Backspace", *amount, "Enter")
        expect(you[".narration"]).to_contain_text(said)
        you.drill("Enter")
    you.page.unroute("**/hands")
    you.page.reload()
    rows = ["Calling the winner1 of 2", "Paying1 of 2", "no pair2 of 2"]
    expect(you[".scores li"]).to_have_text(rows)
    tab_to(you, "no pair")
    expect(you.page.get_by_role("combobox", name="Hands")).to_have_value("rule:no pair")
    you.drill()
    front, _ = reference.house_way(cards := you.cards(".own"), "classic")
    you.drill(*(str(cards.index(card) + 1) for card in front), "s")
    expect(you[".scores li"].last).to_have_text("no pair3 of 3")


def test_a_hint_tags_the_move_that_the_house_would_make(you, server):
    server.stack(you.sit("pai-gow"), stack("9s 9h 4d 4c Ks 7h 2d", dealer="Qs Qh 9c 7d 5s 4h 3d"))
    you.press("bet", "deal", "hint")
    # With a king, the classic way keeps two low pairs together.
    expect(you[".ranking li"].filter(has_text="house way")).to_have_text(re.compile(r"K\S+ 7"))


@pytest.mark.exhaustive
def test_an_exchange_of_several_cards_comes_back(visit, server):
    you = visit().enter(None)
    server.stack(you.sit("oasis-poker"), stack("Kh Kd Ks 9c 4d", dealer="Ac Qd Qh 9s 2c"))
    you.press("bet", "deal", "fold")
    expect(you[".rule-note"]).to_be_visible()
    you.open("trainer/oasis-poker").drill("1", "2", "5", "e")
    expect(you[".verdict.wrong"]).to_contain_text(re.compile(r"Exchange K\S+ K\S+ 4\S+ cost"))

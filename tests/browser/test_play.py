"""Whole rounds. Every amount is worked out from the rules, with the cards fixed."""

import re

import pytest
from playwright.sync_api import expect

from housepoker.table import stack
from tests.browser.tour import OPERATOR
from tests.browser.visitor import GAMES
from tests.meters import bet_with, game_with
from tests.server.forked import ForkedServer

FULL_HOUSE = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")
# Aces behind and kings in front, against a dealer whose pair of threes pushes in no variant.
PAI_GOW_WIN = stack("As Ad Kc Kd 9s 7h 2c", dealer="Qs Jh 9c 7d 3s 3h 2d")
WINS_ON_25 = {
    "caribbean-poker": "375.00",
    "caribbean-stud": "375.00",
    "five-card-poker": "375.00",
    "pai-gow": "23.75",
    "pai-gow-banking": "23.75",
    "pai-gow-ez": "25.00",
    "pai-gow-face-up": "25.00",
}
LEFT_EDGE = {"x": 9, "y": 30}
NOTE_THROWN_CHIPS = """() => {
    window.thrown = false;
    const note = () => (window.thrown ||= Boolean(document.querySelector(".thrown")));
    new MutationObserver(note).observe(document.querySelector(".stage"), { childList: true });
}"""


def tag(you, wager):
    return you[f".spot[data-wager={wager}] .tag"]


def test_a_newcomer_is_seated_by_one_click_and_plays_with_animation(visit, server):
    you = visit(options={}).open()
    you.button("Play Caribbean Stud").click()
    server.stack(you.seated(), FULL_HOUSE)
    you.press("bet", "deal")
    assert you.cards(".own") == ["Ks", "Kh", "Kd", "4d", "4c"]
    assert you.cards(".opponent") == ["", "", "", "", "2c"]
    you.page.evaluate(NOTE_THROWN_CHIPS)
    you.press("raise")
    assert you.page.evaluate("thrown")
    assert you.cards(".opponent") == ["Ac", "Qd", "Qh", "9s", "2c"]
    expect(you[".tables .lit"]).to_have_text("Full house7 to 1")
    you.expect_balance("$10,015.00")
    expect(you[".spot .stack, .thrown"]).to_have_count(0)


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(
            game, marks=pytest.mark.slow if game == "pai-gow-face-up" else pytest.mark.exhaustive
        )
        for game in WINS_ON_25
    ],
)
def test_a_full_round(you, server, game):
    pai_gow = game.startswith("pai-gow")
    server.stack(you.sit(game), PAI_GOW_WIN if pai_gow else FULL_HOUSE)
    you.bet(25, box=3 if game == "five-card-poker" else None)
    you.expect_balance("$9,975.00")
    you.press("deal")
    assert all(you.cards(".opponent")) == (game == "pai-gow-face-up")
    you.press("house_way" if pai_gow else "raise")
    expect(you[".headline"]).to_contain_text(f"You win ${WINS_ON_25[game]}.")
    you.expect_balance(f"${10_000 + float(WINS_ON_25[game]):,.2f}")


@pytest.mark.slow
def test_a_phone_explains_a_push_and_keeps_pay_tables_in_the_drawer(visit, server):
    you = visit(size="portrait").enter(None)
    queen_high = stack("As Ks Ts 7s 4s 9h 2c", dealer="Qh Jd 9c 7d 5h 3c 2d")
    server.stack(you.sit("pai-gow-ez"), queen_high)
    you.bet(5)
    you.bet(5, "fortune")
    you.press("deal", "house_way")
    expect(you[".caption .why"]).to_contain_text("only queen high, so the round is a push")
    you[".panel-toggle"].click()
    expect(you[".side .lit"]).to_be_visible()
    expect(you[".side .lit"]).to_have_text("Flush4 to 1")


def test_the_betting_controls(you):
    you.sit("caribbean-stud")
    you.bet(5)
    you.bet(1)
    you.bet(25, "progressive")
    you.press("double")
    expect(tag(you, "ante")).to_have_text("12")
    expect(tag(you, "progressive")).to_have_text("1")
    you.press("undo")
    expect(tag(you, "ante")).to_have_text("6")
    you.press("deal", "fold", "rebet")
    you.expect_balance("$9,986.00")
    you.press("clear_bets")
    you.expect_balance("$9,993.00")
    you.press("double_and_deal")
    you.expect_balance("$9,980.00")
    you.press("fold", "rebet_and_deal")
    you.expect_balance("$9,967.00")


def test_two_boxes_an_exchange_and_a_bonus(you, server):
    hands = "Ah Jh 9h 4h 7c", "8s 8c 8d Qd 3s"
    server.stack(you.sit("five-card-poker"), stack(*hands, dealer="Tc Td 6s 2c Kd", draws="5h 2s"))
    for chip, wager, box in (5, "ante", 2), (5, "ante", 5), (1, "bonus", 5):
        you.bet(chip, wager, box)
    you.bet(5, "ante", 1)
    expect(you[".refusal"]).to_have_text("A player may take at most 2 of the boxes.")
    you.press("deal")
    assert you.cards(".own") == ["Ah", "Jh", "9h", "7c", "4h", "", "", "", "", ""]
    you.card("7c").click(position=LEFT_EDGE)
    you.press("exchange")
    expect(you[".own .hand-name"].first).to_contain_text("Flush")
    expect(you.command("exchange")).to_have_count(0)
    you.press("raise", "fold")
    # 5 + 50 for the flush, less the fee of 5; the fold loses 5, and its three eights win 7.
    expect(you[".headline"]).to_have_text("You win $52.00.")
    expect(you[".paid li"]).to_have_text(
        [
            "Ante+$5box 2 · 1 to 1",
            "Raise+$50box 2 · flush, 5 to 1",
            "Exchange−$5box 2 · paid to the house",
            "Ante−$5box 5 · lost",
            "Bonus+$7box 5 · three of a kind, 7 to 1",
        ]
    )


@pytest.mark.slow
def test_exchanging_several_cards(you, server):
    deck = stack("Jh 9c 7d 4s 2c", dealer="Ac Qd Qh 9s 2d", draws="Kh Kd Ks 4c 4d")
    server.stack(you.sit("oasis-poker"), deck)
    you.bet(5)
    you.press("deal")
    you.command("exchange").click(force=True)
    expect(you[".refusal"]).to_have_text("First tap 1 to 5 cards, then Exchange.")
    for card in "Jh", "9c", "7d":
        you.card(card).click(position=LEFT_EDGE)
    expect(you.command("exchange")).to_contain_text("$15")
    you.press("hint")  # It picks all five.
    expect(you.command("exchange")).to_contain_text("$5")
    you.press("exchange")
    expect(you[".own .hand-name"].first).to_contain_text("Full house")
    expect(you.command("fold")).to_have_count(0)
    you.press("raise")
    expect(you[".headline"]).to_have_text("You win $70.00.")


def test_setting_by_tap_and_drag_and_a_foul(you, server):
    server.stack(you.sit("pai-gow"), PAI_GOW_WIN)
    you.press("bet", "deal")
    names = you[".own .hand-name"]
    for card in "As", "Ad":
        you.card(card).click(position=LEFT_EDGE)
    expect(you[".caption .foul"]).to_contain_text("back must outrank the front")
    expect(names).to_have_text(["Pair of kings", "Pair of aces"])
    you.command("set_hand").click(force=True)
    expect(you[".refusal"]).to_contain_text("Foul")
    you.rested()

    you.card("As").drag_to(you[".own [data-group=back] .cards"])
    assert you.cards(".own [data-group=front]") == ["Ad"]
    you.card("Kc").drag_to(you[".own .slot"], source_position=LEFT_EDGE)
    you.card("Kd").drag_to(you.card("Ad"))
    expect(names).to_have_text(["Pair of aces", "Pair of kings"])
    expect(you[".caption .foul"]).to_have_count(0)
    you.press("set_hand")
    you.expect_balance("$10,004.75")


@pytest.mark.parametrize(
    "size", ["portrait", pytest.param("landscape", marks=pytest.mark.exhaustive)]
)
def test_a_round_by_touch(visit, server, size):
    you = visit(size=size, has_touch=True).enter(None)
    server.stack(you.sit("pai-gow"), PAI_GOW_WIN)
    for target in you[".spot[data-wager=ante]"], you.command("deal"):
        target.tap()
        you.rested()
    for card in "Kd", "Kc":
        you.card(card).tap(position=LEFT_EDGE)
    you.command("set_hand").tap()
    you.expect_balance("$10,004.75")


@pytest.mark.exhaustive
def test_stud_by_keyboard_alone(visit, server):
    you = visit().open()
    expect(you[".game"]).to_have_count(GAMES)
    # Past the filter, the first game's limits, Play and Tables, and the second's limits.
    for _ in range(6):
        you.page.keyboard.press("Tab")
    expect(you.button("Play Caribbean Stud")).to_be_focused()
    you.page.keyboard.press("Enter")
    table = you.seated()
    server.stack(table, FULL_HOUSE)
    you.key("2", "b", "F2", "F4")
    you.expect_balance("$10,075.00")
    you.key("F1", "d", "F3", "g", "f")
    you.expect_balance("$10,065.00")
    for key, title in ("F9", "Options"), ("F10", "How to play"), ("o", "Options"), ("?", "How to"):
        you.key(key)
        expect(you["dialog h2"]).to_contain_text(title)
        you.key("Escape")
        expect(you["dialog"]).to_have_count(0)
    you.page.keyboard.press("F12")
    expect(you[".game"]).to_have_count(GAMES)
    expect(you[".resume"]).to_have_count(0)


def test_pai_gow_by_keyboard_alone(you, server):
    server.stack(you.sit("pai-gow"), PAI_GOW_WIN)
    you.key("b", "d", "3")
    you.card("Ad").focus()
    you.key("ArrowRight", "Space")
    assert you.cards(".own [data-group=front]") == ["Kd", "Kc"]
    expect(you.card("Kc")).to_be_focused()
    you.key("s")
    you.expect_balance("$10,004.75")
    you.key("g", "Escape")
    expect(you["dialog h2"]).to_have_text("Leave in mid-hand?")
    you.page.keyboard.press("Enter")
    expect(you[".game"]).to_have_count(GAMES)


@pytest.mark.slow
def test_every_click_on_a_spot_is_a_chip_but_a_double_click_deals_once(you, server):
    server.stack(you.sit("caribbean-stud"), FULL_HOUSE)
    you.page.get_by_role("radio", name="5", exact=True).check()
    for target, staked in (you[".spot.main"], "20"), (you.command("bet"), "40"):
        target.click(click_count=4)
        you.rested()
        expect(tag(you, "ante")).to_have_text(staked)
    you.command("double").dblclick()
    you.rested()
    expect(tag(you, "ante")).to_have_text("80")
    # The second click comes when the answer has put another button in the same place.
    for command in "deal", "raise":
        you.command(command).hover()
        for count in 1, 2:
            you.page.mouse.down(click_count=count)
            you.page.mouse.up(click_count=count)
            you.rested()
        expect(you.command("raise")).to_have_count(1 if command == "deal" else 0)
    you.expect_balance("$11,200.00")


def test_a_refused_action_says_why_until_the_next(you):
    you.sit("pai-gow")
    you.bet(1)
    you.key("F2")
    expect(you[".refusal[role=alert]"]).to_contain_text("from 5.00 to 100.00, not 1.00")
    you.expect_balance("$9,999.00")
    you.bet(5)
    assert you[".refusal"].inner_text() == ""


def test_the_coach_hints_and_counts_the_cost(you, server):
    table = you.sit("caribbean-stud")
    server.stack(table, FULL_HOUSE)
    you.press("bet", "deal", "hint")
    expect(you[".ranking li"]).to_have_text([re.compile(r"Raise\+\$"), "Fold−$1.00"])
    expect(you.command("raise")).to_have_class(re.compile("advised"))
    worth = float(you[".ranking .figure"].first.inner_text().removeprefix("+$"))
    you.press("raise")
    expect(you[".verdict"]).to_have_text("After a hint. Raise.")
    expect(you[".score"]).to_be_empty()
    server.stack(table, FULL_HOUSE)
    you.press("rebet_and_deal", "fold")
    expect(you[".verdict"]).to_contain_text(f"Fold cost ${worth + 1:.2f}")
    server.stack(table, FULL_HOUSE)
    you.press("rebet_and_deal", "raise")
    expect(you[".verdict"]).to_have_text("Raise was the best play.")
    expect(you[".sitting h2"]).to_have_text("3 rounds+$29")
    expect(you[".sitting a"]).to_have_text(["+$15", "−$1", "+$15"])
    you.page.reload()
    expect(you[".verdict"]).to_have_count(1)
    expect(you[".score"]).to_contain_text("50%Right in 1 of 2")

    you.button("Options").click()
    you.page.get_by_role("switch", name="Coach").uncheck()
    you.key("Escape")
    you.press("rebet_and_deal")
    expect(you[".coach"]).to_be_hidden()
    expect(you.command("hint")).to_have_count(0)


def test_help_and_the_felt_are_made_from_the_tables_own_rules(visit, tmp_path):
    file = tmp_path / "rich.toml"
    file.write_text(
        'extends = "caribbean-stud"\ntitle = "<i>Rich"\nseats = 2\nlimits = [[1, 5000]]\n'
        "[paytable]\nflush = 6\nhigh_card = 0\n"
    )
    with ForkedServer(tmp_path, rigged=True, options=["--rules", file, "--no-presets"]) as own:
        you = visit(own.url).open()
        expect(you["nav"]).not_to_contain_text("Drill")
        you.button("Play <i>Rich").click()
        expect(you[".tables.left"]).to_contain_text("Flush6 to 1")
        expect(you[".tables.left"]).to_contain_text("Ace-kingpush")
        you.key("F10")
        expect(you["dialog"]).to_contain_text("Flush6 to 1")
        expect(you[".rankings li"]).to_have_count(11)
        assert you.cards(".rankings li:first-child") == ["As", "Ks", "Qs", "Js", "Ts"]
        expect(you["dialog"]).to_contain_text("you forfeit your stakes")
        returns = you["dialog section"].filter(has_text="Return to player").locator("tbody tr")
        expect(returns).to_have_text(
            [re.compile(r"Main bet.*\d%"), re.compile(r"Progressive.*\d%")]
        )
        assert "Exchange" not in you[".keys"].inner_text()
        you.key("Escape")

        # Of 10,000, an ante of 4,000 leaves less than the raise of 8,000.
        for _ in range(4):
            you.bet("1,000")
        expect(you[".warning"]).to_contain_text("you would have to fold")
        you.press("deal", "fold")
        expect(you[".verdict"]).to_have_text("Your only move. Fold.")
        expect(you[".score"]).to_be_empty()

        # The operator sees the main bet and the side bet apart, and the strategy of the theory.
        own.stack(you.seated(), stack("9c 8d 5s 3h 2c", dealer="Ac Qd Qh 9s 2d"))
        you.bet(5)
        you.bet(1, "progressive")
        you.press("deal", "fold")
        own.add_operator(*OPERATOR)
        you.enter(OPERATOR[0], "sessions", password=OPERATOR[1]).open("operator")
        cells = you[".whole tbody tr > *"]
        expect(cells.nth(2)).to_have_text("+$4,005.00on $4,005.00")
        expect(cells.nth(4)).to_contain_text("optimal")
        expect(cells.last).to_have_text("+$1.00on $1.00")
        you.page.close()


@pytest.mark.slow
def test_a_meter_that_must_hit_says_so(visit, tmp_path):
    file = tmp_path / "crown.toml"
    file.write_text(game_with(bet_with({"must_hit_by": "10.50"}), name="crown").to_toml())
    with ForkedServer(tmp_path, rigged=True, options=["--rules", file, "--no-presets"]) as own:
        you = visit(own.url).enter(None)
        own.stack(you.sit("crown"), stack("9s 9d Ac Ks 3d", dealer="Qs Td 7c 4c 2d"))
        expect(you[".tables"].filter(has_text="Crown")).to_contain_text("Must hit by 10.50")
        you.bet(1)
        you.bet(1, "crown")
        you.press("deal", "raise")
        expect(you[".caption .jackpot"]).to_contain_text("You win 10.50 as the meter must hit")
        expect(you[".paid li"].nth(2)).to_have_text("Crown+$1.50pair, 3 to 2")
        expect(you[".paid li"].nth(3)).to_have_text("Crown+$10.50must hit by 10.50")
        you.page.close()


@pytest.mark.slow
def test_a_showdown_shows_why(you, server):
    table = you.sit("caribbean-poker")
    server.stack(table, stack("Ah Kd Qc 9s 4h", dealer="As Kh Qd 8c 7d"))
    you.press("bet", "deal", "raise")
    expect(you[".why"]).to_contain_text("the nine decides, over the eight")
    expect(you.pills(".own")).to_have_text("Wins Ace-king (then queen, nine, four)")
    expect(you.pills(".opponent")).to_contain_text("Loses")
    assert you.cards(".centre", ".counts") == ["As", "Kh", "8c", "Ah", "Kd", "9s"]

    server.stack(table, stack("9h 8h 7h 6h 5h", dealer="Qs Td 7c 4c 2d"))
    you.bet(1)
    you.bet(1, "progressive")
    you.press("deal", "raise")
    expect(you[".caption .jackpot"]).to_contain_text("Jackpot! You win")
    expect(you.pills(".opponent")).to_contain_text("No game (queen high")
    expect(you[".paid li"].nth(1)).to_have_text("Raise$2returned")

    server.stack(you.sit("pai-gow"), stack("Ks Kh 9d 9c 4s 4h 2d", dealer="As Ad Qc Jd 7s 5h 3c"))
    you.press("bet", "deal")
    expect(you[".headline"]).to_have_text("You have three pairs, kings, nines and fours.")
    you.press("house_way")
    expect(you[".caption .note"]).to_have_text("The house way set your hand.")
    expect(you[".paid li"]).to_have_text("Bet+$4.751 to 1, less $0.25 commission")
    expect(you[".verdict"]).to_contain_text("The house way set your hand.")
    expect(you[".score"]).to_be_empty()


@pytest.mark.slow
def test_going_back_gives_up_the_seat_and_the_lobby_can_too(you):
    you.open().button("Play Caribbean Stud").click()
    you.seated()
    you.bet(5)
    you.page.go_back()
    expect(you[".account .figure"]).to_have_text("$10,000.00")
    assert you[".resume"].count() == 0

    you.button("Play Caribbean Stud").click()
    you.seated()
    you.press("bet", "deal")
    you.page.go_back()
    you.button("Leave").click()
    you["dialog .gold"].click()
    expect(you[".resume"]).to_have_count(0)
    assert you.context.request.get(f"{you.url}/api/me").json()["seats"] == []

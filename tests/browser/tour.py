"""A walk through every screen, for the screenshots and the accessibility check."""

from playwright.sync_api import expect

from housepoker.table import stack
from tests.browser.visitor import GAMES, Bot

OPERATOR = "Pit boss", "a long enough password"


def tour(server, you):
    """Yields each screen's name while `you` are looking at it, on a phone."""
    yield from short_tour(server, you)
    yield from _five_card(server, you)
    yield from _pai_gow(server, you)
    yield from _records(you)


def short_tour(server, you):
    """Its first screens: the lobby, a round of stud and the dialogs."""
    expect(you.open()[".game"]).to_have_count(GAMES)
    yield "lobby-visitor"
    you.button("Sign in").click()
    expect(you["dialog .form"]).to_be_visible()
    yield "sign-in"
    you.page.keyboard.press("Escape")
    you.enter("Alex")
    yield from _stud(server, you)


def foreign_tour(server, you):
    """The same, at a casino that hosts the tests' own families."""
    expect(you.open()[".game"].first).to_be_visible()
    yield "foreign-lobby"
    you.enter("Alex").sit("high-card")
    you.press("bet", "deal")
    yield "high-card"
    table = you.sit("two-streets")
    mei = Bot(server.url, "Mei", table)
    server.stack(table, ["As", "7c", "Qs", "Kh", "6d", "Qd", "Ad", "9c", "4h", "Kc", "2s"])
    mei.bet_and_deal(1000)
    you.bet(5)
    you.press("deal")
    yield "streets-first"
    mei.act("play", antes=3)
    you.press("check")
    expect(you.command("fold")).to_be_visible()
    yield "streets-second"
    you.key("2")
    yield "streets-won"
    you.button("Help").click()
    expect(you["dialog"]).to_contain_text("Bet three or four antes")
    you.open(f"history/{table}/1")
    expect(you[".narration"]).to_be_visible()
    yield "streets-replay"


def _stud(server, you):
    table = you.sit("caribbean-poker")
    yield "stud-empty"
    bots = [Bot(server.url, name, table) for name in ("Mei", "Oskar", "Priya")]
    bots[0].say("Good evening, all.")
    bots[1].say("That meter is ripe.")
    others = "9c 8d 5s 3h 2c", "Ts Td 7c 6h 2d", "Ac 9d 8s 4h 3c"
    server.stack(table, stack("Kh Kd Ks Qc Qh", *others, dealer="Jc Jd 7s 4d As"))
    for bot, cents in zip(bots, (500, 2500, 1000), strict=True):
        bot.bet_and_deal(cents)
    you.bet(25)
    you.bet(25, "progressive")
    yield "stud-betting"
    you.press("deal", "hint")
    bots[0].act("fold")
    bots[1].act("raise")
    expect(you[".ranking li"]).to_have_count(2)
    yield "stud-deciding"
    bots[2].act("fold")
    you.press("raise")
    expect(you[".verdict"]).to_have_count(1)
    yield "stud-won"
    you[".panel-toggle"].click()
    yield "drawer"
    you[".panel-toggle"].click()
    for name in "Help", "Options":
        you.button(name).click()
        expect(you["dialog"]).to_be_visible()
        yield name.lower()
        you.page.keyboard.press("Escape")
    expect(you.open("rooms/caribbean-poker/0/1")[".room-table"]).to_have_count(6)
    yield "room"


def _five_card(server, you):
    table = you.sit("five-card-poker")
    hands = "Ah Jh 9h 4h 7c", "Qs Qd 8c 8d 3s"
    server.stack(table, stack(*hands, dealer="Tc Td 6s 2c Kd", draws="5h 2s"))
    for chip, wager, box in (25, "ante", 2), (5, "bonus", 2), (5, "ante", 4):
        you.bet(chip, wager, box)
    you.press("deal")
    you.card("7c").click()
    yield "five-card-exchange"
    you.press("exchange", "raise", "fold")
    expect(you[".verdict"]).to_have_count(3)
    yield "five-card-settled"
    _leave(you)


def _pai_gow(server, you):
    table = you.sit("pai-gow-banking")
    company = ("Tomas", 2), ("Yuki", 3), ("Lena", 5)
    bots = [Bot(server.url, name, table, seat) for name, seat in company]
    others = "2c 4d 6h 8s Tc Qc Ad", "3c 3d 5h 7s 9c Jh Kc", "2d 2h 6s 6c 8d Th Js"
    dealer = "4c 4h 7d 9h Td Jc Ac"
    server.stack(table, stack("Jk As Kh Kd Qs Jd 9s", *others, dealer=dealer))
    for bot in bots:
        bot.bet_and_deal(1000)
    you.bet(25)
    you.bet(5, "fortune")
    you.press("deal")
    yield "pai-gow-dealt"
    for bot in bots[:2]:
        bot.act("house_way")
    you.card("Jk").click(position={"x": 9, "y": 20})
    you.card("As").click(position={"x": 9, "y": 20})
    expect(you[".caption .foul"]).to_be_visible()
    yield "pai-gow-foul"
    you.press("hint")
    expect(you.command("set_hand")).to_have_attribute("aria-disabled", "false")
    yield "pai-gow-setting"
    bots[2].act("house_way")
    you.press("set_hand")
    expect(you[".verdict"]).to_have_count(1)
    yield "pai-gow-settled"
    for bot in bots:
        bot.bet_and_deal(2500)
    expect(you.command("accept_bank")).to_have_attribute("aria-disabled", "false")
    yield "pai-gow-bank-offer"
    server.stack(table, stack("Jk As Kh Kd Qs Jd 9s", *others, dealer=dealer))
    you.press("accept_bank")
    for bot in bots:
        bot.act("house_way")
    you.press("house_way")
    expect(you[".paid li"]).to_have_count(5)
    yield "pai-gow-banked"

    # After a round of the dealer's, it is Tomas's turn to bank.
    for bot in bots:
        bot.act("sit_out")
    you.press("bet", "deal", "house_way")
    server.stack(table, stack("Qh Qd 9c 8h 7s 4s 3h", "Js Jd Ah Kc 8s 5d 2s", dealer=dealer))
    for bot in bots[1:]:
        bot.act("sit_out")
    you.bet(25)
    you.press("deal")
    bots[0].act("accept_bank")
    bots[0].act("house_way")
    expect(you[".badge.banker small"]).to_contain_text("Set")
    yield "pai-gow-against-banker"
    you.press("house_way")
    expect(you[".paid li"]).to_have_count(1)
    yield "pai-gow-push"
    _leave(you)

    you.sit("pai-gow-face-up")
    you.press("bet", "deal")
    yield "pai-gow-face-up"
    you.press("house_way")
    _leave(you)


def _records(you):
    yield "lobby"
    expect(you.open("history")[".rounds li"]).to_have_count(7)
    yield "history"
    you[".rounds a"].first.click()
    you.button("Check this deal").click()
    expect(you[".checks"]).to_be_visible()
    you.page.evaluate("scrollTo(0, 0)")
    yield "replay"
    expect(you.open("cash")[".ledger"]).to_be_visible()
    yield "cash"
    expect(you.open("drill")[".drill .card"]).to_have_count(7)
    you.drill(*"34s")
    expect(you[".rule"]).to_be_visible()
    yield "drill"
    you.drill(*"sp")
    yield "drill-called"
    expect(you.open("trainer/pai-gow")[".practice .hand .card"]).to_have_count(7)
    you.drill()
    yield "trainer"
    you.drill(*"67s")
    yield "trainer-marked"
    you.drill("v")
    yield "strategy-card"
    expect(you.open("trainer/five-card-poker/tables")[".chart"]).to_have_count(2)
    yield "progress"
    you.enter(OPERATOR[0], "sessions", password=OPERATOR[1]).open("operator")
    expect(you[".operator .panel"]).to_have_count(5)
    expect(you.page.get_by_text("Loading…")).to_have_count(0)
    yield "operator"


def _leave(you):
    you.button("Leave the table").click()
    expect(you[".game"]).to_have_count(GAMES)

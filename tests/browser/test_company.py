"""Several people at one table, and the operator."""

import pytest
from playwright.sync_api import expect

from housepoker.table import stack
from tests.browser.visitor import GAMES, Bot

MARKUP = "<img src=x onerror=f()>"


@pytest.mark.slow
def test_two_browsers_and_one_of_them_banks(visit, server):
    ann, bob = visit().enter("Ann"), visit().enter("Bob")
    table = ann.sit("pai-gow-banking")
    bob.sit(None, table=table)
    strong, weak = "As Ad Kc Kd 9s 7h 2c", "Ts 8h 6c 5d 4s 2h 2s"
    middling = "Qs Jh 9c 7d 3s 3h 2d"

    server.stack(table, stack(strong, weak, dealer=middling))
    ann.press("bet", "deal")
    expect(ann[".headline"]).to_have_text("Waiting for Bob.")
    expect(bob[".timer"]).to_be_visible()
    bob.press("bet", "deal", "house_way")
    expect(ann[".seat:has(.card)"]).to_contain_text("Set")
    assert ann.cards(".seat") == bob.cards(".seat") == [""] * 7
    ann.press("house_way")
    assert sorted(ann.cards(".seat")) == sorted(weak.split())
    bob.expect_balance("$9,995.00")

    server.stack(table, stack(strong, weak, dealer=middling))
    bob.bet(25)
    bob.press("deal")
    # Ann's last wager of 5 against the dealer, and Bob's 25.
    expect(ann.command("accept_bank")).to_contain_text("cover $30")
    expect(ann[".headline"]).to_contain_text("Will you take the bank?")
    ann.press("accept_bank")
    expect(bob[".badge"]).to_contain_text("BankerAnn")
    expect(ann[".badge"]).to_contain_text("You are the banker")
    bob.press("house_way")
    ann.press("house_way")
    expect(ann[".headline"]).to_have_text("You win $28.50.")
    expect(ann[".paid li"]).to_have_text(
        [
            "Dealer+$5you won both",
            "Bob+$25you won both",
            "Commission−$1.50paid to the house",
        ]
    )
    # Bob's real opponent lies across the table, and the dealer's cards are at her seat.
    assert sorted(bob.cards(".opponent")) == sorted(strong.split())
    assert sorted(bob.cards(".seat")) == sorted(middling.split())
    expect(bob.pills(".opponent")).to_have_text(["Wins Pair of aces", "Wins Pair of kings"])
    expect(bob.pills(".own")).to_contain_text(["Loses", "Loses"])
    expect(ann[".results strong"]).to_have_text(["Against the dealer", "Against Bob", "Commission"])
    expect(bob[".why"].first).to_contain_text("Back: Ann wins with a pair of aces")
    ann.expect_balance("$10,033.25")
    bob.expect_balance("$9,970.00")

    # A newcomer is not shown the round that they missed.
    bob.button("Leave the table").click()
    expect(bob[".game"]).to_have_count(GAMES)
    cy = visit().enter("Cy")
    cy.sit(None, table=table)
    assert cy.cards(".centre") == []
    expect(cy[".said"]).not_to_contain_text("has")


@pytest.mark.exhaustive
def test_a_reserved_table_admits_and_refuses(visit):
    host, friend, stranger = (visit().enter(name) for name in ("Host", "Friend", "Stranger"))
    room = "rooms/caribbean-poker/1/1"
    host.open(room).button("Reserve").first.click()
    table = host.seated()
    for visitor, name, answer in (stranger, "Stranger", "Refuse"), (friend, "Friend", "Admit"):
        expect(visitor.open(room)[".room-table"].first).to_contain_text("Reserved by Host")
        visitor.button("Ask to join").click()
        expect(host[".request"]).to_contain_text(f"{name} asks to join.")
        if visitor is friend:
            expect(friend.open("drill")[".drill"]).to_be_visible()
        host.button(answer).click()
        expect(host[".request"]).to_have_count(0)
    expect(stranger.button("Your request was refused")).to_be_disabled()
    # The answer finds the friend on another page.
    assert friend.seated() == table
    expect(host[".seat:not(.vacant)"]).to_contain_text("Friend")


@pytest.mark.exhaustive
def test_a_spectator_sees_no_cards_and_sits_when_a_seat_comes_free(you, server):
    room = you.context.request.get(f"{server.url}/api/games/pai-gow-banking/rooms/1?tier=1").json()
    bots = [Bot(server.url, None, room["tables"][0]["id"]) for _ in range(5)]
    for bot in bots:
        bot.bet_and_deal(2500)
    you.open("rooms/pai-gow-banking/1/1").page.get_by_role("link", name="Watch").click()
    you.seated()
    assert you.cards(".others") == [""] * 35
    expect(you.command("sit")).to_be_disabled()
    for bot in bots:
        bot.act("house_way")
    bots[2].act("leave")
    you.press("sit")
    expect(you.command("bet")).to_be_enabled()
    expect(you[".seat"]).to_have_count(4)


@pytest.mark.exhaustive
def test_a_full_room_leads_to_the_next(you, server):
    room = you.context.request.get(f"{server.url}/api/games/pai-gow-ez/rooms/1?tier=2").json()
    you.open("rooms/pai-gow-ez/2/1")
    expect(you[".status.free"]).to_have_count(6)
    for table in room["tables"]:
        Bot(server.url, None, table["id"])
    you.page.get_by_role("link", name="Next room with a free table").click()
    expect(you["[aria-current=true]"].last).to_have_text("Room 2 of 2")
    you.button("Sit down").first.click()
    expect(you[".table-name"]).to_contain_text("50–1,000")


def test_markup_stays_text_and_chat_closes_for_a_hand(you, visit, server, operator):
    table = you.sit("caribbean-poker")
    bot = Bot(server.url, MARKUP, table)
    bot.say("<script>f()</script><b>bold</b>")
    chat = you.page.get_by_role("textbox", name="Chat message")
    chat.press_sequentially("bad <u>")
    chat.press("Enter")
    expect(you[".chat-log p"].first).to_have_text(f"{MARKUP} <script>f()</script><b>bold</b>")
    expect(you[".chat-log p"].last).to_contain_text("bad <u>")
    you.expect_balance("$10,000.00")  # "b" and "d" are keys of the table too.
    you.press("bet", "deal")
    expect(you[".headline"]).to_have_text(f"Waiting for {MARKUP}.")
    bot.bet_and_deal(700)
    expect(chat).not_to_be_editable()
    injected = "#app :is(img[src=x], script, b:not([class]), u)"
    expect(you[injected]).to_have_count(0)

    you.button("Report").click()
    you.page.get_by_label("About").select_option(MARKUP)
    you.page.get_by_label("What happened?").fill("<b>talk</b> of cards")
    you.button("Send report").click()
    expect(you[".toast"]).to_contain_text("with the operator")

    boss = visit().enter(**operator).skip_returns().open("operator")
    expect(boss[".report small"]).to_contain_text(f"Table {table} · round 1")
    expect(boss["tr"].filter(has_text=MARKUP)).to_contain_text(f"Table {table}Caribbean Poker")
    expect(boss[".report"]).to_contain_text(f"about {MARKUP}: <b>talk</b> of cards")
    boss["tr"].filter(has_text=MARKUP).get_by_role("button").click()
    for offender in MARKUP, "(seat 1)":
        boss.page.get_by_role("checkbox", name=offender).check()
    boss.page.get_by_label("Reason").fill("<u>talk</u>")
    boss.button("Void the round").click()
    expect(you[".headline"]).to_have_text("The round is void.")
    expect(you[".caption .note"]).to_contain_text("<u>talk</u>")
    expect(you[".sitting h2"]).to_have_text("1 round−$1")
    expect(you[".paid li"]).to_have_text("Ante−$1forfeited")
    you.expect_balance("$9,999.00")
    assert bot.http.get("/me").json()["balance_cents"] == 1_000_000 - 700
    boss.button("Resolve").click()
    expect(boss[".report"]).to_contain_text("Resolved")
    for visitor in you, boss:
        expect(visitor[injected]).to_have_count(0)
    for page, place in ("", ".guests"), ("rooms/caribbean-poker/0/1", ".room"):
        expect(you.open(page)[place]).to_contain_text(MARKUP)
        expect(you[injected]).to_have_count(0)
    expect(you.open(f"history/{table}/1")[".company"]).to_contain_text(MARKUP)
    expect(you[injected]).to_have_count(0)


@pytest.mark.exhaustive
def test_the_meter_is_live_in_the_players_currency(you, visit, server, operator):
    you.sit("caribbean-stud")
    boss = visit().enter(**operator).skip_returns().open("operator")
    boss.page.get_by_label("From").select_option("EUR")
    boss.page.get_by_role("combobox", name="To").select_option("USD")
    boss.page.get_by_role("textbox", name="Rate").fill("2")
    boss.button("Set rate").click()
    expect(you[".meter-amount"]).to_have_text("$10,000.00")

    other = visit().enter(None, currency="EUR")
    server.stack(other.sit("caribbean-stud"), stack("9c 8d 5s 3h 2c", dealer="Ac Qd Qh 9s 2d"))
    other.bet(1)
    other.bet(1, "progressive")
    other.press("deal", "fold")
    expect(other[".meter-amount"]).to_have_text("€5,000.75")
    expect(you[".meter-amount"]).to_have_text("$10,001.50")

    boss["tr"].filter(has_text="Caribbean Stud").get_by_text("Discontinue…").click()
    boss.page.get_by_label("Notice to players").fill("Closing tonight.")
    boss.button("Discontinue").click()
    expect(you[".said"]).to_contain_text("Closing tonight.")
    expect(you[".meter-title"]).to_have_text("Jackpot closed")


@pytest.mark.exhaustive
def test_a_guest_makes_an_account_and_signs_in_again(visit):
    you = visit().open()
    you.button("Sign in").click()
    you.page.get_by_role("radio", name="Guest").check()
    you.page.get_by_label("Currency").select_option("EUR")
    you.button("Enter as a guest").click()
    you.page.get_by_title("Your account").click()
    you.button("Create an account").click()

    def submit(password):
        you.page.get_by_label("Name").fill("Carmen")
        you.page.get_by_label("Password").fill(password)
        you.page.keyboard.press("Enter")

    submit("correct horse")
    expect(you[".account"]).to_have_text("Carmen€10,000.00")
    expect(you["dialog"]).to_have_count(0)
    you.page.get_by_title("Your account").click()
    you.button("Sign out").click()
    you.button("Sign in").click()
    submit("wrong password")
    expect(you["dialog .refused"]).not_to_be_empty()
    assert "401" in you.errors.pop()
    submit("correct horse")
    expect(you[".account"]).to_have_text("Carmen€10,000.00")

from housepoker.rules import preset_names
from tests.server.client import Client, refused
from tests.server.databases import sqlite_first


def room_table(client, other):
    state = other.state
    room = client.get(f"/games/{state['game']}/rooms/{state['room']}", tier=state["tier"])
    return next(table for table in room["tables"] if table["id"] == other.table)


def test_every_preset_is_on_offer_without_signing_in(casino):
    games = {game["name"]: game for game in Client(casino).get("/games")["games"]}
    assert tuple(games) == preset_names()
    tiers = [(tier["minimum_cents"], tier["maximum_cents"]) for tier in games["pai-gow"]["tiers"]]
    assert tiers == [(500, 10_000), (2500, 50_000), (5000, 100_000)]
    rules = Client(casino).get("/games/pai-gow/rules")
    assert any("5%" in line for section in rules["sections"] for line in section["sentences"])
    for path in ("/games/roulette/rules", "/games/pai-gow/rooms/999"):
        with refused(404, "not_found"):
            Client(casino).get(path)


def test_a_tier_has_its_own_limits(guest):
    ann = guest().open("pai-gow", tier=1)
    with refused(409, "bad_stake", "from 25.00 to 500.00"):
        ann.act("bet", cents=500)
    with refused(404, "not_found", "tier"):
        ann.open("pai-gow", tier=3)


def test_a_room_opens_when_the_last_is_taken(casino, guest):
    def room(number):
        return Client(casino).get(f"/games/pai-gow-ez/rooms/{number}", tier=2)

    players = [guest().open("pai-gow-ez", tier=2) for _ in range(5)]
    assert (room(1)["rooms"], room(1)["next_free_room"]) == (1, 1)
    guest().open("pai-gow-ez", tier=2)
    assert (room(1)["rooms"], room(1)["next_free_room"]) == (2, 2)
    assert [table["status"] for table in room(1)["tables"]] == ["full"] * 6
    assert [table["status"] for table in room(2)["tables"]] == ["free"] * 6
    with refused(409, "table_full"):
        guest().join(players[0])
    players[0].leave()
    assert room(2)["next_free_room"] == 1


def test_newcomers_get_company_in_a_currency_that_fits(guest):
    def seat(client):
        return client.post("/games/pai-gow-banking/seat", tier=2)["id"]

    ann = guest()
    table = seat(ann)
    assert [seat(ann), seat(guest())] == [table, table]
    assert seat(guest(currency="EUR")) != table
    with refused(409, "bad_seat", "one currency"):
        guest(currency="GBP").post(f"/tables/{table}/seat")


def test_a_player_sits_at_four_tables_at_most(guest):
    ann = guest()
    for game in preset_names()[:4]:
        ann.open(game)
    with refused(409, "too_many_tables"):
        ann.open(preset_names()[4])


@sqlite_first
def test_the_guest_book_shows_who_plays_what(serve, db):
    server = serve(db)
    ann, bo, *_, gone = (Client.guest(server) for _ in range(6))
    ann.open("five-card-poker")
    gone.call("DELETE", "/sessions/current")
    book, after = {}, 0
    while after is not None:
        page = bo.get("/guest-book", after=after, limit=2)
        book |= {entry["name"]: entry["games"] for entry in page["guests"]}
        after = page["next"]
    assert len(book) == page["total"] == 5
    assert (book[ann.player["name"]], book[bo.player["name"]]) == (["five-card-poker"], [])


def test_the_lobby_is_told_when_seats_change(guest):
    with guest().socket() as socket:
        guest().open("pai-gow")
        assert socket.next() == {"type": "lobby"}


def test_nobody_enters_a_reserved_table_unasked(guest):
    ann, bo = guest().open("caribbean-poker", reserve=True), guest()
    assert room_table(bo, ann)["status"] == "reserved"
    for attempt in (
        lambda: bo.join(ann),
        lambda: bo.get(ann.here),
        lambda: bo.get(f"{ann.here}/chat"),
    ):
        with refused(403, "reserved"):
            attempt()
    assert bo.post("/games/caribbean-poker/seat")["id"] != ann.table
    with refused(404, "not_found", "has not asked"):
        ann.put(f"{ann.here}/admissions/{bo.player['id']}", admit=True)
    with bo.socket(watch=False) as socket:
        socket.send(type="watch", table=ann.table)
        assert socket.next()["error"]["code"] == "reserved"
        ann.act("bet", cents=100)
        assert socket.so_far() == []


def test_the_opener_admits_or_refuses(guest):
    ann, bo, cy = guest().open("caribbean-poker", reserve=True), guest(), guest()
    door = f"{ann.here}/admissions"
    with ann.socket() as opener, bo.socket(watch=False) as asker:
        assert bo.post(door) == cy.post(door) == {"status": "asked"}
        asking = opener.next("table")["table"]["requests"][0]
        assert asking == {"player": bo.player["id"], "name": bo.player["name"]}
        with refused(403, "forbidden"):
            bo.put(f"{door}/{bo.player['id']}", admit=True)
        with refused(403, "reserved"):
            bo.join(ann)
        ann.put(f"{door}/{bo.player['id']}", admit=True)
        assert asker.next() == {"type": "admission", "table": ann.table, "status": "admitted"}
    assert bo.join(ann).state["requests"] == []
    ann.put(f"{door}/{cy.player['id']}", admit=False)
    assert cy.post(door)["status"] == room_table(cy, ann)["admission"] == "refused"
    with refused(403, "reserved"):
        cy.join(ann)

    assert ann.act("leave")["table"] is None
    assert bo.state["you_opened"]
    bo.leave()
    assert cy.join(ann).state["opener"] is None


def test_a_spectator_hears_no_more_once_a_table_is_reserved(guest):
    ann, bo = guest().open("caribbean-poker"), guest()
    with refused(409, "refused", "only the first"):
        bo.join(ann, reserve=True)
    ann.leave()
    bo.table = ann.table
    with bo.socket() as socket:
        ann.join(ann, reserve=True).post(f"{ann.here}/chat", text="just us")
        assert socket.so_far() == []


def test_chat_is_closed_during_a_hand(guest):
    ann = guest().open("caribbean-poker")
    bo, chat = guest().join(ann), f"{ann.here}/chat"
    text = "<b>hi</b> '); DROP TABLE chat;-- 👩\u200d🚀"
    with bo.socket() as socket:
        ann.post(chat, text=text)
        assert socket.next("chat")["message"]["text"] == text
    with refused(403, "not_seated"):
        guest().post(chat, text="hello")
    with refused(422, "invalid", "1 to 200"):
        ann.post(chat, text="x" * 201)
    bo.act("sit_out")
    assert not ann.deal()["chat_open"]
    with refused(409, "chat_closed"):
        bo.post(chat, text="fold it")
    ann.act("fold")
    bo.post(chat, text="bad luck")
    assert [message["text"] for message in ann.get(chat)["messages"]] == [text, "bad luck"]
    ann.leave()
    bo.leave()
    assert guest().join(ann).get(chat)["messages"] == []

import httpx
import pytest
from sqlalchemy import select

from housepoker.ledger import schema
from tests.server.client import PASSWORD, START, Client, new_id, refused, request
from tests.server.harness import wait_for


def new_name():
    return f"Ann {new_id()[:8]}"


def test_a_guest_needs_no_input(casino):
    response = request(casino, "POST", "/api/guests")
    player = response.json()["player"]
    assert (player["role"], player["currency"], player["balance_cents"]) == ("guest", "USD", START)
    cookie = response.headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    by_cookie = request(
        casino, "GET", "/api/me", headers={"cookie": response.headers["set-cookie"]}
    )
    assert by_cookie.json() == player


def test_two_casinos_on_one_host_keep_their_own_guests(serve, tmp_path):
    one, other = (serve(str(tmp_path / name)) for name in ("one.db", "other.db"))
    with httpx.Client(trust_env=False, verify=False) as browser:
        for server, name in ((one, "Ann"), (other, "Bo")):
            browser.post(f"{server.url}/api/guests", json={"name": name})
        one.restart()
        names = [browser.get(f"{server.url}/api/me").json()["name"] for server in (one, other)]
    assert names == ["Ann", "Bo"]


@pytest.mark.parametrize("name", ["Dealer", "you", "The  House", "\uff39ou\ufe0f", "BANKER"])
def test_nobody_takes_a_name_that_the_table_uses(casino, guest, name):
    with refused(409, "name_taken", "the table's own use"):
        guest(name=name)
    assert guest(name=f"{name} {new_id()[:6]}").player


def test_nobody_is_signed_in_by_default(casino):
    assert Client(casino).get("/session")["player"] is None
    forged = Client(casino, {"token": "x" * 43, "player": None})
    for client in (Client(casino), forged):
        with refused(401, "signed_out"):
            client.get("/me")


def test_a_guest_keeps_everything_on_opening_an_account(casino, guest):
    ann, name = guest(currency="gbp").open("pai-gow"), new_name()
    ann.act("bet", cents=500)
    with ann.socket() as socket:
        ann.post("/accounts", name=name, password=PASSWORD)
        assert socket.close_code() == 4401
    with refused(401, "signed_out"):
        ann.get("/me")
    player = Client(casino).post("/sessions", name=f" {name.upper()}", password=PASSWORD)["player"]
    assert (player["id"], player["name"], player["role"]) == (ann.player["id"], name, "player")
    assert (player["currency"], player["balance_cents"]) == ("GBP", START - 500)
    assert [seat["table"] for seat in player["seats"]] == [ann.table]


def test_passwords_and_tokens_are_kept_only_as_hashes(casino):
    name = new_name()
    token = Client(casino).post("/accounts", name=name, password=PASSWORD)["token"]
    for wrong in (
        {"name": name, "password": "incorrect"},
        {"name": "Nobody", "password": PASSWORD},
    ):
        with refused(401, "bad_login", "the name or the password is wrong"):
            Client(casino).post("/sessions", **wrong)
    (row,) = casino.rows(select(schema.players).where(schema.players.c.name == name))
    assert row.password_hash.startswith("$argon2id$")
    kept = (
        str([casino.rows(select(table)) for table in (schema.sessions, schema.feed)]) + casino.log
    )
    assert token not in kept
    assert PASSWORD not in kept


def test_a_guest_cannot_be_signed_in_to(casino, guest):
    with refused(401, "bad_login"):
        Client(casino).post("/sessions", name=guest().player["name"], password="")


def test_names_that_look_the_same_are_the_same(guest):
    tail = new_id()[:8]
    assert guest(name=f"  Zoe\u0308 \t {tail} ").player["name"] == f"Zoë {tail}"
    for twin in (f"ZOË {tail}", f"\uff3aoë {tail}", f"Zoë {tail}\ufe0f", f"Zoë \u3164 {tail}"):
        with refused(409, "name_taken"):
            guest(name=twin)


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 25, "a\0b", "a\x1b[2J", "a\u202eb", "a\u200bb", "\u3164 \u2800"]
)
def test_a_bad_name_is_refused(guest, name):
    with refused(422, "invalid", "1 to 24 printable characters"):
        guest(name=name)


def test_bad_wishes_are_named(casino, guest):
    with refused(422, "invalid", "USD, EUR, GBP"):
        guest(currency="JPY")
    with refused(422, "invalid", "role"):
        guest(role="operator")
    response = Client(casino).raw("POST", "/accounts", json={"name": "Bo", "password": "hunter2"})
    assert "at least 8 characters" in response.text
    assert "hunter2" not in response.text


def test_signing_out_ends_the_session_and_its_sockets(guest):
    ann = guest()
    with ann.socket() as socket:
        ann.call("DELETE", "/sessions/current")
        assert socket.close_code() == 4401
    with refused(401, "signed_out"):
        ann.get("/me")


def test_a_session_expires(serve):
    ann = Client.guest(serve(None, "--session-hours", 2 / 3600))
    with ann.socket() as socket:
        assert socket.close_code() == 4401
    wait_for(lambda: ann.raw("GET", "/me").status_code == 401)


def test_a_refill_is_for_those_who_have_lost_nearly_all(serve):
    server = serve(None, "--starting-balance", 100, rigged=True)
    ann = Client.guest(server).open("caribbean-stud")
    ann.deal(9500)
    with refused(409, "refused", "less than 10.00 in all"):
        ann.post("/me/refill")
    ann.act("fold")
    assert ann.get("/me")["can_refill"]
    assert ann.post("/me/refill")["balance_cents"] == 10_000
    assert ann.view["you"]["balance_cents"] == 10_000
    assert ann.get("/me/cash")["entries"][0]["cents"] == 9500
    server.check_books()

import pytest

from housepoker.table import stack
from tests.server.client import (
    FULL_HOUSE_WINS,
    START,
    Client,
    at_once,
    cards_in,
    new_id,
    poster,
    refused,
)
from tests.server.databases import mostly_sqlite, postgres_first, sqlite_first


def test_a_winning_full_house_earns_150(guest):
    ann = guest().open("caribbean-stud")
    view = ann.deal(1000, FULL_HOUSE_WINS)["view"]
    assert view["round"]["dealer"]["cards"] == [None, None, None, None, "2c"]
    assert view["you"]["balance_cents"] == START - 1000
    assert ann.act("raise")["table"]["view"]["announcements"][-1] == "You win 150.00."
    assert ann.balance == START + 15_000


def test_a_repeat_is_harmless(guest):
    ann = guest().open("pai-gow")
    order = ann.order("add_chip", cents=500)
    answers = [response.json() for response in at_once(*[poster(ann, order)] * 6)]
    assert sorted(answer["repeat"] for answer in answers) == [False] + [True] * 5
    ann.act("add_chip", cents=100)
    late = ann.send(order)
    assert (late["repeat"], late["version"], late["events"]) == (True, answers[0]["version"], [])
    with refused(409, "id_reused"):
        ann.send(ann.order("add_chip", cents=2500) | {"id": order["id"]})
    assert ann.balance == START - 600


def test_a_double_click_bets_once(guest):
    ann = guest().open("pai-gow")
    order = ann.order("add_chip", cents=500)
    clicks = at_once(*(poster(ann, order | {"id": new_id()}) for _ in range(4)))
    codes = [click.json().get("error", {}).get("code") for click in clicks]
    assert (codes.count(None), codes.count("stale")) == (1, 3)
    assert ann.balance == START - 500


@pytest.mark.parametrize(
    ("action", "status", "code"),
    [
        ({"type": "bet", "cents": 10**9}, 409, "bad_stake"),
        ({"type": "bet", "cents": -500}, 409, "bad_stake"),
        ({"type": "bet", "cents": 5.5}, 422, "bad_action"),
        ({"type": "house_way"}, 409, "out_of_turn"),
        ({"type": "cheat"}, 422, "bad_action"),
        ({"type": "bet", "cents": 500, "seat": 2}, 422, "bad_action"),
    ],
)
def test_a_refused_action_changes_nothing(guest, action, status, code):
    ann = guest().open("pai-gow")
    before = ann.state
    with refused(status, code):
        ann.send(ann.order("deal", client_seed="unused") | {"action": action})
    assert ann.state | {"now_ms": 0} == before | {"now_ms": 0}


@pytest.mark.parametrize("kind", ["application/json", "application/json; charset=utf-8"])
def test_the_short_route_and_the_general_one_answer_alike(casino, guest, kind):
    ann, nobody = guest().open("pai-gow"), Client(casino)
    order, nobody.table = ann.order("bet", cents=500), ann.table
    for client in (ann, nobody):
        client.headers["content-type"] = kind
    with refused(401, "signed_out"):
        nobody.send(order)
    with refused(422, "invalid", "token"):
        ann.send(order | {"token": 7})
    for table in ("0", "x", 2**63):
        with refused(422, "invalid", "table_id"):
            ann.post(f"/tables/{table}/actions", **order)
    assert ann.send(order)["table"]["view"]["you"]["balance_cents"] == START - 500


def test_nobody_acts_for_another(guest):
    ann, bo = guest().open("caribbean-poker"), guest()
    order = ann.order("bet", cents=500)
    bo.table = ann.table
    with refused(403, "not_seated"):
        bo.send(order)
    bo.leave()
    with refused(409, "bad_seat"):
        bo.join(ann).act("bet", cents=500, box=1)
    bo.send(order)
    assert (ann.balance, bo.balance) == (START, START - 500)
    assert not ann.send(order)["repeat"]


@postgres_first
def test_one_balance_cannot_be_staked_at_two_tables(serve, db):
    servers = [serve(db, "--starting-balance", 100) for _ in range(2)]
    here = Client.guest(servers[0]).open("pai-gow")
    there = here.at(servers[1]).open("pai-gow-ez")
    for _ in range(3):
        bets = at_once(*(poster(seat, seat.order("bet", cents=7000)) for seat in (here, there)))
        codes = [bet.json().get("error", {}).get("code") for bet in bets]
        assert set(codes) == {None, "not_enough_money"}
        assert here.balance == there.balance == 3000
        (here, there)[codes.index(None)].act("clear_bets")
    servers[0].check_books()


@mostly_sqlite
def test_a_bankers_cover_is_reserved(serve, db):
    server = serve(db, "--starting-balance", 100, rigged=True)
    ann = Client.guest(server).open("pai-gow-banking")
    bo = Client.guest(server).join(ann)
    weak, middling = "Qs Jh 9c 7d 5s 4h 2d", "Ks Qh 9d 7c 5h 4d 2s"
    ann.act("sit_out")
    bo.deal(500, stack(weak, dealer=middling))
    bo.act("house_way")
    bo.deal(9000)
    assert ann.view["bank"] == {"seat": 1, "open": True, "stake_cents": 500, "cover_cents": 9500}

    elsewhere = ann.at(server).open("caribbean-stud")
    elsewhere.act("bet", cents=1000)
    with refused(409, "not_enough_money", "must cover 95.00"):
        ann.act("accept_bank")
    elsewhere.act("clear_bets")
    server.stack(ann.table, stack("As Ad Kc Kd 9s 9h 2c", weak, dealer=middling))
    ann.act("accept_bank")
    with refused(409, "not_enough_money"):
        elsewhere.act("bet", cents=1000)
    server.check_books()
    ann.act("house_way")
    bo.act("house_way")
    # The banker wins 5 and 90, less 5%.
    assert (ann.balance, bo.balance) == (10_000 + 9025, 10_000 - 500 - 9000)
    server.check_books()


def test_a_foul_is_explained_and_costs_nothing(guest):
    ann = guest().open("pai-gow")
    ann.deal(500, stack("As Ad 9c 7d 5s 4h 2c", dealer="Qs Jh 9d 7c 5h 4d 2s"))
    assert "must outrank" in ann.post(f"{ann.here}/preview", front=["As", "Ad"])["foul"]
    assert ann.post(f"{ann.here}/preview", front="9c 7d")["back_name"] == "pair of aces"
    with refused(409, "foul"):
        ann.act("set_hand", front=["As", "Ad"])
    with refused(403, "not_seated"):
        guest().post(f"{ann.here}/preview", front="As Ad")
    assert ann.view["phase"] == "setting"


def test_a_socket_plays_and_each_seat_hears_only_its_own_cards(guest):
    ann = guest().open("caribbean-poker")
    bo, spectator = guest().join(ann), guest()
    spectator.table = ann.table
    bo.deal()
    ann.act("bet", cents=1000)
    ann.server.stack(ann.table, stack("Kh Kd Ks 4c 4d", "2h 3h 8d 9d Jc", dealer="Ac Qd Qh 9s 2c"))
    with ann.socket() as mine, bo.socket() as his, spectator.socket() as theirs:
        order = ann.order("deal")
        mine.send(type="act", table=ann.table, **order)
        heard = [mine.next("done"), his.next("table"), theirs.next("table")]
        assert heard[0]["id"] == order["id"]
        assert [cards_in(message) for message in heard] == [
            {"Kh", "Kd", "Ks", "4c", "4d", "2c"},
            {"2h", "3h", "8d", "9d", "Jc", "2c"},
            {"2c"},
        ]
        mine.send(type="act", table=ann.table, **order | {"id": "again"})
        refusal = mine.next("error")
        assert (refusal["id"], refusal["error"]["code"]) == ("again", "stale")


def test_a_balance_that_changes_elsewhere_is_told(guest):
    ann = guest().open("pai-gow")
    with ann.socket() as socket:
        ann.at(ann.server).open("caribbean-stud").act("bet", cents=700)
        assert socket.next() == {"type": "balance", "balance_cents": START - 700}


def test_leaving_in_a_hand_is_paid_as_usual(guest):
    ann = guest().open("caribbean-stud")
    ann.deal(1000, FULL_HOUSE_WINS)
    ann.leave()
    ann.leave()
    assert (ann.balance, ann.get("/me")["seats"]) == (START + 15_000, [])


@sqlite_first
def test_two_processes_serve_one_table(serve, db):
    one, two = serve(db, rigged=True), serve(db, rigged=True)
    ann = Client.guest(one).open("caribbean-poker")
    bo = Client.guest(two).join(ann)
    with ann.socket() as socket:
        bo.post(f"{ann.here}/chat", text="from over here")
        assert socket.next("chat")["message"]["text"] == "from over here"
        ann.deal(1000, stack("Kh Kd Ks 4c 4d", "2h 3h 8d 9d Jc", dealer="Ac Qd Qh 9s 2c"))
        bo.deal(500)
        dealt = socket.next("table", lambda message: message["table"]["view"]["round"])
        seen = [event["cards"] for event in dealt["events"] if event["type"] == "cards_seen"]
        assert seen == [["Kh", "Kd", "Ks", "4c", "4d"]]
        raising = ann.order("raise")
        answers = at_once(
            poster(ann, raising), poster(ann.at(two), raising), poster(bo, bo.order("fold"))
        )
        assert sorted(answer.json()["repeat"] for answer in answers) == [False, False, True]
        assert (ann.at(two).balance, bo.at(one).balance) == (START + 15_000, START - 500)
        ann.at(two).call("DELETE", "/sessions/current")
        assert socket.close_code() == 4401
    with refused(401, "signed_out"):
        ann.get("/me")
    one.check_books()

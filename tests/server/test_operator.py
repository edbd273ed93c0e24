import pytest
from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.table import stack
from tests.server.client import (
    FULL_HOUSE_WINS,
    START,
    Client,
    at_once,
    operator_of,
    poster,
    refused,
    request,
)
from tests.server.databases import mostly_sqlite, postgres_first, sqlite_first
from tests.server.harness import wait_for

ROYAL = stack("As Ks Qs Js Ts", dealer="2c 3d 5h 7c 9d")


def jackpots(operator):
    return {row["name"]: row for row in operator.get("/operator/jackpots")["jackpots"]}


def prize(client):
    (entry,) = (e for e in client.get("/me/cash")["entries"] if e["reason"] == "jackpot")
    return entry


def test_no_player_reaches_an_operators_route(casino, guest):
    paths = request(casino, "GET", "/openapi.json").json()["paths"]
    routes = [(verb, path) for path in paths if "/operator/" in path for verb in paths[path]]
    assert len(routes) == 9
    ann = guest()
    for verb, path in routes:
        filled = path.format(table_id=1, report_id=1, base="EUR", quote="USD", name="x")[4:]
        with refused(403, "forbidden"):
            ann.call(verb, filled, json={})
        with refused(401, "signed_out"):
            Client(casino).call(verb, filled, json={})


def test_a_report_and_a_void_round(casino, guest, operator):
    ann = guest().open("caribbean-poker", reserve=True)
    bo = guest()
    bo.post(f"{ann.here}/admissions")
    ann.put(f"{ann.here}/admissions/{bo.player['id']}", admit=True)
    bo.join(ann).post(f"{ann.here}/chat", text="I will cough if I hold an ace")
    ann.deal(1000, stack("Kh Kd Ks 4c 4d", "2h 3h 8d 9d Jc", dealer="Ac Qd Qh 9s 2c"))
    number = bo.deal(500, progressive=True)["view"]["round_number"]
    ann.act("raise")
    with refused(403, "not_seated"):
        guest().post(f"{ann.here}/reports", reason="hearsay")
    made = ann.post(f"{ann.here}/reports", reason="signals", accused=bo.player["name"])
    report = operator.get("/operator/reports")["reports"][0]
    assert (report["id"], report["round"], report["resolved"]) == (made["id"], number, False)
    assert report["chat"][-1]["text"] == "I will cough if I hold an ace"
    busy = next(t for t in operator.get("/operator/tables")["tables"] if t["id"] == ann.table)
    assert (busy["round"], busy["in_play"], len(busy["players"])) == (number, True, 2)
    assert "Kh" not in str(operator.get(ann.here))

    void = f"/operator/tables/{ann.table}/void"
    with refused(409, "bad_seat"):
        operator.post(void, round=number, offenders=[4], reason="Talk about held cards.")
    operator.post(void, round=number, offenders=[2], reason="Talk about held cards.")
    assert (ann.balance, bo.balance) == (START, START - 600)
    assert "Talk about held cards." in ann.view["announcements"]
    assert [player.state["notice"] for player in (ann, bo)] == [
        f"Round {number} is void. {stakes}. The reason: Talk about held cards."
        for stakes in ("Your stakes are returned", "You forfeit your stakes")
    ]
    ann.post(f"{ann.here}/reports", reason="after the round")
    with refused(409, "stale"):
        operator.post(void, round=number, offenders=[1], reason="A double click.")
    with refused(409, "refused", "void round"):
        ann.get(f"/rounds/{ann.table}/{number}/export")
    ann.leave()
    bo.deal(500)
    ann.post(f"{ann.here}/reports", reason="I have left over it")
    latest = operator.get("/operator/reports")["reports"][:3]
    assert {(each["table"], each["game"], each["round"]) for each in latest} == {
        (ann.table, "caribbean-poker", number)
    }

    operator.post(f"/operator/reports/{made['id']}/resolve")
    assert operator.get("/operator/reports")["reports"][2]["resolved"]
    kinds = [row.kind for row in casino.rows(select(schema.operations).order_by("id"))]
    assert kinds[-2:] == ["round_voided", "report_resolved"]


@postgres_first
def test_two_tables_hit_the_jackpot_at_once(serve, db):
    servers = [serve(db, rigged=True) for _ in range(2)]
    for _ in range(2):
        loser = Client.guest(servers[0]).open("caribbean-poker")
        loser.deal(100, progressive=True)
        loser.act("fold")
        loser.leave()
    winners = [Client.guest(server).open("caribbean-poker") for server in servers]
    for winner in winners:
        winner.deal(100, ROYAL, progressive=True)
        assert winner.view["meter"]["cents"] == 500_000 + 2 * 75
    at_once(*(poster(winner, winner.order("raise")) for winner in winners))
    # The first to settle has the meter, with its own 75 cents; the second the seed, with its own.
    prizes = [prize(winner)["cents"] for winner in winners]
    assert sorted(prizes) == [500_075, 500_000 + 3 * 75]
    assert [winner.balance for winner in winners] == [START + cents for cents in prizes]
    assert winners[0].view["meter"]["cents"] == 500_000
    servers[0].check_books()


@mostly_sqlite
def test_a_foreign_player_wins_at_the_rate_of_the_deal(serve, db):
    server = serve(db, rigged=True)
    operator, ann = operator_of(server), Client.guest(server).open("caribbean-stud")
    with refused(422, "invalid", "positive decimal"):
        operator.put("/operator/rates/EUR/USD", rate="1,25")
    with refused(422, "invalid", "from 0.00001 to 100000"):
        operator.put("/operator/rates/EUR/USD", rate="0.000000000001")
    with ann.socket() as socket:
        operator.put("/operator/rates/eur/usd", rate="1.25")
        assert (
            socket.next("meter", lambda m: m["meter"]["rate"] == "1.25")["meter"]["cents"]
            == 625_000
        )
    ann.deal(100, ROYAL, progressive=True)
    operator.put("/operator/rates/EUR/USD", rate="2")
    ann.act("raise")
    assert (prize(ann)["cents"], prize(ann)["rate"]) == (625_075, "1.25")
    assert ann.view["meter"]["cents"] == 1_000_000
    server.check_books()


@sqlite_first
def test_a_discontinued_meter_moves_when_its_rounds_have_settled(serve, db):
    server = serve(db, rigged=True)
    operator = operator_of(server)
    operator.put("/operator/rates/EUR/USD", rate="1.25")
    ann, bo = (Client.guest(server, currency="EUR").open("caribbean-stud") for _ in range(2))
    ann.deal(100, progressive=True)
    bo.act("bet", cents=100)
    path = "/operator/jackpots/caribbean-stud/discontinue"
    with refused(409, "refused", "another jackpot"):
        operator.post(path, notice="Ends today.", successor="caribbean-stud")
    with bo.socket() as socket:
        operator.post(path, notice="Ends today.", successor="caribbean-poker")
        assert "Ends today." in socket.next("table")["table"]["view"]["announcements"]
    with refused(409, "bad_stake", "discontinued"):
        bo.act("bet", cents=100, wager="progressive")
    server.restart()
    assert jackpots(operator)["caribbean-stud"]["status"] == "closing"
    ann.act("fold")
    wait_for(lambda: jackpots(operator)["caribbean-stud"]["status"] == "closed")
    # 5,000.75 EUR is 6,250.9375 USD.
    cents = {name: row["cents"] for name, row in jackpots(operator).items()}
    assert cents == {"caribbean-stud": 0, "caribbean-poker": 500_000 + 625_093}
    server.check_books()


@sqlite_first
def test_actual_return_stands_beside_the_theoretical(serve, db):
    server = serve(db, "--no-presets", "--rules", "caribbean-stud", rigged=True)
    operator, ann = operator_of(server), Client.guest(server).open("caribbean-stud")
    assert operator.get("/operator/returns")["returns"][0]["actual"] is None
    for decision, progressive in (("raise", False), ("fold", True)):
        ann.deal(1000, FULL_HOUSE_WINS, progressive=progressive)
        ann.act(decision)
    (row,) = operator.get("/operator/returns")["returns"]
    sums = "hands", "ante_cents", "staked_cents", "net_cents", "side_staked_cents", "side_net_cents"
    assert [row[key] for key in sums] == [2, 2000, 4000, 14_000, 100, -100]
    assert row["actual"] == {"house_edge": -7, "element_of_risk": -3.5, "return_to_player": 4.5}
    assert row["theoretical"]["strategy"] == "optimal"
    assert row["theoretical"]["house_edge"] == pytest.approx(0.05224, abs=1e-5)
    assert row["theoretical"]["return_to_player"] == pytest.approx(0.9744, abs=1e-4)
    assert row["standard_error"] == pytest.approx(2.24 / 2**0.5, abs=0.01)

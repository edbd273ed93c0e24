"""A meter with a reserve in the casino's books."""

import sqlite3
from contextlib import closing

import pytest

from housepoker.table import stack
from tests.meters import bet_with, game_with
from tests.server.client import START, Client, operator_of, refused
from tests.server.databases import mostly_sqlite
from tests.server.harness import wait_for
from tests.server.stored_casino import stored_casino

TRIPS = stack("9s 9d 9c Ks 3d", dealer="2c 3h 5h 7c Jd")
NOTHING = stack("Ts 8d 6c 4s 3d", dealer="2c 3h 5h 7c Jd")


@pytest.fixture
def rules(tmp_path):
    def write(**meter):
        terms = {"contribution": "50%", "reserve": "12.5%"} | meter
        file = tmp_path / "crown.toml"
        file.write_text(game_with(bet_with(terms), name="crown").to_toml())
        return "--rules", file

    return write


def play(client, cards, cents=100):
    client.server.stack(client.table, cards)
    client.act("bet", cents=100)
    client.act("bet", cents=cents, wager="crown")
    client.act("deal")
    client.act("raise")


def held(operator):
    rows = operator.get("/operator/jackpots")["jackpots"]
    return {row["name"]: (row["cents"], row["reserve_cents"]) for row in rows}


@mostly_sqlite
def test_a_reserve_is_shared_kept_and_handed_on(serve, db, rules):
    servers = [serve(db, *rules(cap=12), rigged=True) for _ in range(2)]
    operator = operator_of(servers[0])
    ann, bo = (Client.guest(server).open("crown") for server in servers)
    play(ann, NOTHING, 300)
    play(bo, NOTHING, 500)
    # Of 4.00 for the meter, 2.00 fits under the cap; the reserve has the rest, and its own 1.00.
    others = {"caribbean-stud": (500_000, None), "caribbean-poker": (500_000, None)}
    assert held(operator) == others | {"crown": (1200, 300)}
    servers[0].restart()
    play(ann, TRIPS)
    assert ann.balance == START + 200 - 400 + 1200
    assert held(operator)["crown"] == (1000, 0)
    play(bo, NOTHING)
    path = "/operator/jackpots/caribbean-stud/discontinue"
    with refused(404, "not_found"):
        operator.post(path, notice="Ends today.", successor="crown/reserve")
    operator.post("/operator/jackpots/crown/discontinue", notice="No", successor="caribbean-poker")
    wait_for(lambda: held(operator)["crown"] == (0, 0))
    assert held(operator)["caribbean-poker"] == (500_000 + 1050 + 13, None)
    assert servers[0].audit()["jackpots"] == 3
    servers[0].check_books()


def test_the_first_releases_casino_takes_a_meter_that_must_hit(serve, tmp_path, rules, cli):
    location = stored_casino(tmp_path)
    server = serve(location, *rules(must_hit_by="10.50"), rigged=True)
    ann = Client.guest(server).open("crown")
    play(ann, NOTHING, 200)
    assert ann.balance == START + 100 - 200 + 1050
    play(ann, NOTHING, 101)
    server.check_books()
    server.stop()
    with closing(sqlite3.connect(location)) as connection, connection:
        connection.execute("UPDATE jackpots SET microcents = 1 WHERE name = 'crown/reserve'")
    assert "crown/reserve meter is not where its moves lead" in cli("audit", "--db", location).out


def test_a_full_meter_voids_the_round_and_locks_nothing(serve):
    server = serve(rigged=True, constants={"ledger.book._MAX_METER_CENTS": 500_000})
    ann = Client.guest(server).open("caribbean-poker")
    ann.deal(100, NOTHING, progressive=True)
    with refused(409, "refused", "the jackpot is more than an account can hold"):
        ann.act("raise")
    assert (ann.balance, ann.view["round"]["status"]) == (START, "void")
    server.check_books()

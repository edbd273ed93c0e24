import csv
import hashlib
import io
from decimal import Decimal

import pytest

from housepoker.server.queries.spreadsheet import to_csv
from housepoker.table import stack
from tests.server.client import START, new_id, refused


def pages(client, path, key, limit):
    found, query = [], {"limit": limit}
    while True:
        page = client.get(path, **query)
        found += page[key]
        if page["next"] is None:
            return found
        query["before"] = page["next"]


def read_csv(client, path):
    response = client.raw("GET", path)
    assert response.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def documented_deck(export, size):
    """A second verifier, written from docs/protocol.md."""
    lines = ["housepoker-deal-1", export["server_seed"]]
    lines += [f"{given['seat']}:{given['seed']}" for given in export["client_seeds"]]
    seed = hashlib.sha256(("\n".join(lines) + "\n").encode()).digest()
    stream = (b for n in range(99) for b in hashlib.sha256(seed + n.to_bytes(4, "big")).digest())
    deck = [*(rank + suit for rank in "23456789TJQKA" for suit in "cdhs"), "Jk"][:size]
    for place in range(size):
        left = size - place
        other = place + next(byte for byte in stream if byte < 256 - 256 % left) % left
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def test_histories_are_paged_and_add_up(guest):
    ann, numbers = guest().open("pai-gow"), []
    for _ in range(5):
        numbers.append(ann.deal(700)["view"]["round_number"])
        ann.act("house_way")
    rounds = pages(ann, "/me/rounds", "rounds", 2)
    assert [played["number"] for played in rounds] == numbers[::-1]
    assert START + sum(played["net_cents"] for played in rounds) == ann.balance
    assert ann.get(f"/rounds/{ann.table}/{numbers[-1]}") == rounds[0]
    balance = 0
    for entry in reversed(pages(ann, "/me/cash", "entries", 3)):
        balance += entry["cents"]
        assert entry["balance_cents"] == balance
    assert balance == ann.balance


def test_a_history_is_its_players_own(guest, operator):
    ann = guest().open("caribbean-poker")
    bo, cy = guest().join(ann), guest().join(ann)
    cy.act("sit_out")
    ann.deal(1000, stack("Kh Kd Ks 4c 4d", "2h 3h 8d 9d Jc", dealer="Ac Qd Qh 9s 2c"))
    path = f"/rounds/{ann.table}/{bo.deal()['view']['round_number']}"
    bo.act("fold")
    for unfinished in (path, f"{path}/export"):
        with refused(404, "not_found"):
            bo.get(unfinished)
    ann.act("raise")
    for stranger in (cy, operator):
        for theirs in (path, f"{path}/export"):
            with refused(404, "not_found"):
                stranger.get(theirs)
    assert cy.get("/me/rounds")["rounds"] == []
    assert [entry["reason"] for entry in cy.get("/me/cash")["entries"]] == ["welcome"]
    seen = str(ann.get(path)) + ann.raw("GET", "/me/rounds.csv").text + str(ann.get("/me/rounds"))
    assert "Jc" not in seen
    assert "Jc" in str(bo.get(path))


@pytest.mark.parametrize(
    ("game", "size", "each"), [("caribbean-poker", 52, 5), ("pai-gow-banking", 53, 7)]
)
def test_the_cards_follow_from_the_seeds(guest, game, size, each):
    ann = guest().open(game)
    bo = guest().join(ann)
    published = ann.state["fairness"]
    assert published["client_seeds"] == []
    if ann.view["bank"]:
        (ann, bo)[ann.view["bank"]["seat"] - 1].act("decline_bank")
    bo.act("bet", cents=500, client_seed="replaced")
    bo.act("deal", client_seed="bo-2")
    dealt = ann.deal(500, client_seed="ann_1")["view"]["round"]["hands"][0]["dealt"]
    for player in (ann, bo):
        player.act("fold" if each == 5 else "house_way", client_seed="too-late")

    export = ann.get(f"/rounds/{ann.table}/{published['round']}/export")
    assert (
        hashlib.sha256(bytes.fromhex(export["server_seed"])).hexdigest() == published["commitment"]
    )
    assert export["client_seeds"] == [{"seat": 1, "seed": "ann_1"}, {"seat": 2, "seed": "bo-2"}]
    assert documented_deck(export, size)[: 3 * each : 3] == dealt
    following = ann.state["fairness"]
    assert (following["round"], following["client_seeds"]) == (published["round"] + 1, [])
    assert following["commitment"] != published["commitment"]


def test_a_seed_leaves_with_its_seat_unless_it_has_been_dealt_from(guest):
    def seeds():
        return [given["seed"] for given in ann.state["fairness"]["client_seeds"]]

    ann = guest().open("caribbean-poker")
    bo, cy = guest().join(ann), guest().join(ann)
    bo.act("bet", cents=500, client_seed="bo")
    cy.act("bet", cents=500, client_seed="cy")
    number = ann.deal(client_seed="ann")["fairness"]["round"]
    bo.leave()
    assert seeds() == ["ann", "cy"]
    cy.leave()
    assert (ann.view["phase"], seeds()) == ("deciding", ["ann", "cy"])
    ann.act("fold")
    export = ann.get(f"/rounds/{ann.table}/{number}/export")
    assert documented_deck(export, 52)[:10:2] == export["history"]["round"]["hands"][0]["dealt"]


def test_a_name_stays_text_in_the_csv(guest):
    name = f'=1+"2",;é{new_id()[:8]}'
    ann = guest(name=name).open("caribbean-stud")
    ann.deal(510, stack("2h 3h 8d 9d Jc", dealer="Ac Qd Qh 9s 2c"))
    ann.act("fold")
    (played,) = read_csv(ann, "/me/rounds.csv")
    assert (played["player"], played["dealt"], played["net"]) == (
        f"'{name}",
        "2h 3h 8d 9d Jc",
        "-5.10",
    )
    assert [
        (row["player"], row["amount"], row["balance"]) for row in read_csv(ann, "/me/cash.csv")
    ] == [
        (f"'{name}", "-5.10", "9994.90"),
        (f"'{name}", "10000.00", "10000.00"),
    ]


def test_a_long_csv_has_every_row(guest):
    ann = guest().open("pai-gow")
    with ann.socket() as socket:
        token = ann.view["you"]["token"]
        for step in range(205):
            action = {"type": "bet", "cents": 500 + step}
            socket.send(type="act", table=ann.table, id=new_id(), token=token, action=action)
            token = socket.next("done")["table"]["view"]["you"]["token"]
    rows = read_csv(ann, "/me/cash.csv")
    assert (len(rows), sum(Decimal(row["amount"]) for row in rows)) == (206, Decimal("9992.96"))


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@SUM(1)", "\uff1dA1"])
def test_no_cell_is_a_formula(text):
    assert to_csv([[text, Decimal("-1.50"), 3]]) == f'"\'{text}",-1.50,3\r\n'

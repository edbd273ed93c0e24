"""The server hosts families that it has never heard of, which can only deal."""

import csv
import io
import json

import pytest

from tests.families import HIGH_CARD, HIGH_CARD_FILE, TWO_STREETS, TWO_STREETS_FILE
from tests.server.client import START, Client, operator_of, refused, request
from tests.server.forked import ForkedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = "--no-presets", "--rules", HIGH_CARD_FILE, "--rules", TWO_STREETS_FILE
    with ForkedServer(tmp_path_factory.mktemp("families"), options=options) as running:
        yield running
        running.check_books()


@pytest.mark.parametrize("rules", [HIGH_CARD, TWO_STREETS], ids=lambda rules: rules.name)
def test_a_round_is_listed_played_kept_and_verified(server, rules, cli, tmp_path):
    ann = Client.guest(server).open(rules.name)
    (game,) = (game for game in ann.get("/games")["games"] if game["name"] == rules.name)
    state = ann.deal(rules.limits[0].minimum_cents)
    assert game["layout"] == state["view"]["layout"]
    with refused(422, "invalid", "advice"):
        ann.get(f"/coach{ann.here}/hint")
    shapes = request(server, "GET", "/openapi.json").json()["components"]["schemas"]
    while not state["chat_open"]:
        action = state["view"]["choices"][0]["action"]
        assert action.keys() <= shapes[f"Action.{action['type']}"]["properties"].keys()
        state = ann.send(ann.order("any") | {"action": action})["table"]

    (played,) = ann.get("/me/rounds")["rounds"]
    assert (played["layout"], ann.balance) == (game["layout"], START + played["net_cents"])
    (row,) = csv.DictReader(io.StringIO(ann.raw("GET", "/me/rounds.csv").text))
    assert len(row["board"].split()) == game["layout"]["board_cards"]
    export = ann.get(f"/rounds/{ann.table}/{played['number']}/export")
    assert export["history"]["version"] == (2 if row["board"] else 1)
    (tmp_path / "round.json").write_text(json.dumps(export))
    assert cli("verify", tmp_path / "round.json", "--json").json["board"] == row["board"].split()

    returns = operator_of(server, f"Boss {ann.table}").get("/operator/returns")["returns"]
    (totals,) = (row for row in returns if row["game"] == rules.name)
    assert (totals["staked_cents"], totals["theoretical"]) == (played["staked_cents"], None)


def test_no_page_is_offered_for_a_family_that_is_not_hosted(server):
    assert Client(server).get("/session")["pages"] == []

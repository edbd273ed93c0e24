import json

import pytest

from tests.marks import slow
from tests.server.client import START, Client, refused


@pytest.mark.parametrize(
    ("parent", "seats", "move"), [("pai-gow", 6, "house_way"), slow("five-card-poker", 7, "raise")]
)
def test_a_full_table_plays_a_round(parent, seats, move, serve, tmp_path, cli):
    (tmp_path / "full.toml").write_text(f'extends = "{parent}"\nseats = {seats}\n')
    server = serve(None, "--no-presets", "--rules", tmp_path / "full.toml")
    first, *others, late = (Client.guest(server) for _ in range(seats + 1))
    first.table = first.post("/games/full/seat")["id"]
    players = [first, *(other.join(first) for other in others)]
    with refused(409, "table_full"):
        late.join(first)
    for player in players:
        player.deal(1000)
    for player in players:
        player.act(move)

    hands = first.view["round"]["hands"]
    assert [player.balance - START for player in players] == [hand["net_cents"] for hand in hands]
    export = players[-1].get(f"/rounds/{first.table}/1/export")
    (tmp_path / "round.json").write_text(json.dumps(export))
    assert cli("verify", tmp_path / "round.json").code == 0
    server.check_books()

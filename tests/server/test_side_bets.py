"""The casino deals a side bet that it knows only from a rule file."""

import csv
import io
import json

from housepoker.table import stack
from tests.bets import EXAMPLE
from tests.server.client import START, Client, operator_of, refused
from tests.server.forked import ForkedServer

TRIPS = stack("7s 7h 7d Kc 9d 4h 2c", dealer="Qs Jh 9c 8d 5s 3h 2d")


def test_a_bet_is_offered_paid_recorded_and_verified_across_a_restart(tmp_path, cli):
    file = tmp_path / "ours.toml"
    file.write_text(EXAMPLE.replace("An example", "=1+1 <b>"))
    options = "--no-presets", "--rules", file
    with ForkedServer(tmp_path, options=options, rigged=True) as server:
        ann = Client.guest(server).open("ours")
        offered = ann.view["wagers"][-1]
        assert (offered["title"], offered["paytable"][1]["pays"]) == ("=1+1 <b>", "7 to 2")
        ann.act("bet", cents=1000)
        with refused(409, "bad_stake", "from 1.00 to 25.00"):
            ann.act("bet", cents=2501, wager="example")
        ann.act("bet", cents=301, wager="example")
        ann.deal(cards=TRIPS)

    with ForkedServer(tmp_path, options=options, rigged=True) as server:
        ann = ann.at(server)
        ann.act("house_way")
        assert ann.balance == START + 1053
        cash = csv.DictReader(io.StringIO(ann.raw("GET", "/me/cash.csv").text))
        assert ("example", "10.53") in [(row["wager"], row["amount"]) for row in cash]
        ann.act("rebet_and_deal")
        ann.act("house_way")
        (tmp_path / "round.json").write_text(json.dumps(ann.get(f"/rounds/{ann.table}/2/export")))
        assert cli("verify", tmp_path / "round.json").code == 0
        (totals,) = operator_of(server).get("/operator/returns")["returns"]
        assert (totals["staked_cents"], totals["side_staked_cents"]) == (2000, 602)
        server.check_books()
